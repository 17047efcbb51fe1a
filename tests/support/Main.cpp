#define CATCH_CONFIG_RUNNER
#include "tests/support/Catch.h"

int main(int argc, char** argv)
{
    return Catch::Session().run(argc, argv);
}
