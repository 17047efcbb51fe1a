#pragma once

#include "core/export/Excerpt.h"
#include "core/json/JsonWriter.h"

// The parts of the JSON export that tell of runs.

namespace arcscope {

void writePosition(JsonWriter& json, const Graph& graph, const std::optional<Position>& position);
void writeCount(JsonWriter& json, std::optional<Count> count);

// Those of the sum, and then of each run and of the baseline.
void writeMeasures(JsonWriter& json, const Program& program, NodeId node);
void writeMeasures(JsonWriter& json, const Program& program, EdgeId edge);

void writeArcs(JsonWriter& json, const Excerpt& excerpt, const Counts& counts);
void writeRuns(JsonWriter& json, const Excerpt& excerpt);
void writeStackDepths(JsonWriter& json, const Excerpt& excerpt);

} // namespace arcscope
