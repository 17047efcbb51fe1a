#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <string>
#include <vector>

namespace arcscope::test {

using Lines = std::vector<std::string>;

/// For CHECK_THAT and CHECK_THROWS_WITH. Catch2 renamed this matcher in version 3.
inline auto mentions(const std::string& text)
{
#if CATCH_VERSION_MAJOR >= 3
    return Catch::Matchers::ContainsSubstring(text);
#else
    return Catch::Matchers::Contains(text);
#endif
}

} // namespace arcscope::test
