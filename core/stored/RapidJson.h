#pragma once

// RapidJSON with its vector loops, which a graph's long names need. They change its inline functions, so these get a
// namespace of their own. Include this before any of its headers.

#define RAPIDJSON_NAMESPACE vectorjson
#ifdef __SSE2__
#define RAPIDJSON_SSE2
#endif

#include <rapidjson/fwd.h>
