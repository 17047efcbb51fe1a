#define CATCH_CONFIG_RUNNER
#include "tests/support/Catch.h"

#include <cstdlib>

int main(int argc, char** argv)
{
    // Tests neither fill the user's cache nor depend on it.
    setenv("ARCSCOPE_CACHE", "off", 1);
    return Catch::Session().run(argc, argv);
}
