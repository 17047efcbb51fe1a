#include "app/cli/CommandLine.h"

int main(int argc, char** argv)
{
    using namespace arcscope;
    return cli::runCommandLine(argc, argv, cli::Graphics{runWindow, exportGraph});
}
