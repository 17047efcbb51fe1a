#include "core/support/Error.h"
#include "core/support/Installation.h"
#include "core/support/Process.h"
#include "instrument/driver/Driver.h"

int main(int argc, char** argv)
{
    using namespace arcscope;
    try {
        std::vector<std::string> command = instrument::instrumented({argv + 1, argv + argc});
        command.insert(command.begin(), llvmTool(ARCSCOPE_COMPILER));
        replaceProcess(command);
    } catch (const Error& error) {
        fmt::print(stderr, "{}: error: {}\n", program_invocation_short_name, error.what());
        return EXIT_FAILURE;
    }
}
