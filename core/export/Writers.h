#pragma once

#include "core/export/Excerpt.h"
#include "core/support/Files.h"

// The data formats. docs/exports.md describes what each holds.

namespace arcscope {

void writeJson(const Excerpt& excerpt, const Sink& sink);
void writeDot(const Excerpt& excerpt, const Sink& sink);
void writeGraphMl(const Excerpt& excerpt, const Sink& sink);

void writeCsv(const Excerpt& excerpt, const Sink& sink);

/// Throws Error when there is no profile.
void writeCallgrind(const Excerpt& excerpt, const Sink& sink);

/// Throws Error for more edges than Mermaid draws.
void writeMermaid(const Excerpt& excerpt, const Sink& sink);

/// One group, with a graph for each excerpt. There is at least one.
void writeIgv(std::span<const Excerpt> excerpts, const Sink& sink);

} // namespace arcscope
