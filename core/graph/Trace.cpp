#include "core/graph/Trace.h"

#include <fmt/format.h>

#include <array>
#include <bit>

namespace arcscope {

std::string_view nameOf(TracedVariable::Type type)
{
    return std::array{"signed", "unsigned", "boolean", "float", "double", "pointer"}.at(indexOf(type));
}

std::string_view nameOf(TracedVariable::Role role)
{
    return std::array{"computed", "argument", "result"}.at(indexOf(role));
}

std::string textOf(TracedVariable::Type type, std::uint64_t bits)
{
    using enum TracedVariable::Type;
    switch (type) {
    case Signed: return std::to_string(static_cast<std::int64_t>(bits));
    case Boolean: return bits != 0 ? "true" : "false";
    case Float: return fmt::to_string(static_cast<float>(std::bit_cast<double>(bits)));
    case Double: return fmt::to_string(std::bit_cast<double>(bits));
    case Pointer: return bits != 0 ? fmt::format("{:#x}", bits) : "null";
    case Unsigned: break;
    }
    return std::to_string(bits);
}

} // namespace arcscope
