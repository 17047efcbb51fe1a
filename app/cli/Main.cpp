#include "app/cli/CommandLine.h"

int main(int argc, char** argv)
{
    return arcscope::cli::runCommandLine(argc, argv, std::nullopt);
}
