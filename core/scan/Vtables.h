#pragma once

namespace arcscope::scanning {

class Tables;

/// Reads the vtables and type information of the Itanium C++ ABI.
void scanVtables(Tables& tables);

} // namespace arcscope::scanning
