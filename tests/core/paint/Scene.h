#pragma once

#include "core/paint/Picture.h"

namespace arcscope::test {

/// A sketched program with all of it in view. Change any part before asking for the picture.
struct Scene {
    explicit Scene(std::string_view sketch);

    Picture picture() const;

    NodeId node(std::string_view name) const;
    ViewBlock& blockOf(std::string_view function);
    ViewEdge& edge(std::string_view from, std::string_view to);

    Program program;
    Blocks blocks;
    View view;
};

/// Has calls, an interface, an overridden method, recursion and code that never ran.
inline constexpr std::string_view shapes =
    "main -> total x5; main -> initial x3; main -> Frame::inner x1; Frame::inner ~> Shape::area x1;"
    "total ~> Shape::area x50; Shape::area => Circle::area x16; Shape::area => Square::area x35;"
    "initial ~> Labelled::label x3; Labelled::label :> Square::label x3; main -> Log::fail; total -> total x2";

} // namespace arcscope::test
