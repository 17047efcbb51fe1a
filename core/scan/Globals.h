#pragma once

namespace arcscope::scanning {

class Tables;

/// Reads global variables, the function pointers that they start with, and the lists of static constructors.
void scanGlobals(Tables& tables);

} // namespace arcscope::scanning
