#include "core/export/Export.h"
#include "core/export/Output.h"
#include "core/export/Writers.h"
#include "core/names/ShortName.h"

#include <cassert>
#include <map>

namespace arcscope {
namespace {

/// An excerpt for each root. The overloads of one name stay together, since one `--root` finds them all.
std::vector<Excerpt> excerptsByRoot(const Program& program, const Blocks& blocks, ViewOptions options)
{
    std::map<std::string, std::vector<NodeId>> roots;
    for (const NodeId root : options.roots)
        roots[bareName(program.graph.nodes[root].qualifiedName)].push_back(root);
    if (roots.empty())
        return {excerptOf(program, blocks, options)};

    std::vector<Excerpt> excerpts;
    for (const auto& [name, overloads] : roots) {
        options.roots = overloads;
        excerpts.push_back(excerptOf(program, blocks, options));
    }
    return excerpts;
}

} // namespace

void exportData(const Program& program, const ExportRequest& request, const Job& job)
{
    assert(!infoOf(request.format).picture);
    const ViewOptions options = request.view.value_or(ViewOptions{.all = !infoOf(request.format).forPeople});
    const Blocks blocks = groupNodes(program.graph, options.grouping);
    writeOutput(program, request.output, job, [&](const Sink& sink) {
        switch (request.format) {
        case Format::Igv: return writeIgv(excerptsByRoot(program, blocks, options), sink);
        case Format::GraphMl: return writeGraphMl(excerptOf(program, blocks, options), sink);
        case Format::Dot: return writeDot(excerptOf(program, blocks, options), sink);
        case Format::Csv: return writeCsv(excerptOf(program, blocks, options), sink);
        case Format::Callgrind: return writeCallgrind(excerptOf(program, blocks, options), sink);
        case Format::Mermaid: return writeMermaid(excerptOf(program, blocks, options), sink);
        default: return writeJson(excerptOf(program, blocks, options), sink);
        }
    });
}

} // namespace arcscope
