// arcscope-dot reads a graph in the DOT language, lays it out with dot, and prints the height of each node's middle
// in points, a line for each in the order of declaration.

#include "core/support/Process.h"

#include <fmt/core.h>
#include <gvc.h>

int main()
{
    arcscope::becomeHelperProcess();
    GVC_t* context = gvContext();
    Agraph_t* graph = agread(stdin, nullptr);
    if (!graph || gvLayout(context, graph, "dot") != 0)
        return 1;
    for (Agnode_t* node = agfstnode(graph); node; node = agnxtnode(graph, node))
        fmt::print("{}\n", ND_coord(node).y);
    return std::fflush(stdout) == 0 ? 0 : 1;
}
