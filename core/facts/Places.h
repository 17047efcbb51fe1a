#pragma once

#include "core/facts/Facts.h"

namespace arcscope::facts {

/// A record, and the module that describes it.
struct RecordRef {
    const Record* record = nullptr;
    const Facts* home = nullptr;

    explicit operator bool() const { return record != nullptr; }
    const Record* operator->() const { return record; }
};

/// Some way into an object of a known type.
struct Place {
    Type type;
    const Facts* home = nullptr; ///< where the type was named; its own definition of it goes first
    std::int64_t offset = 0;
    std::int64_t stride = 0; ///< in an array, the size of an element
    bool pending = false;    ///< the type is unknown here, but another module may know it
};

/// A number or a pointer that lies at a place.
struct Cell {
    Type type;
    const Facts* home = nullptr;
    const Field* field = nullptr; ///< null when the place is not in a record
    RecordRef owner;              ///< of the field
    RecordRef namedOwner;         ///< the innermost record around it that has a name
};

struct Cells {
    std::vector<Cell> found; ///< several in a union
    bool pending = false;

    bool holdFunction() const;
};

/// Follows accesses through source types. What is known of those depends on how many modules are in sight.
class Places {
public:
    virtual ~Places() = default;

    /// The definition if there is one, else a declaration.
    virtual RecordRef record(TypeKey key, const Facts* home) const = 0;

    Place follow(const Access& access, const Facts& home) const;
    Cells cellsAt(const Place& place) const;

    /// The outermost object that starts at the place and has a vtable, or whose class is only declared.
    RecordRef objectAt(const Place& place) const;

    /// The function-pointer fields of the object at a place, nested ones included.
    std::vector<Cell> functionFieldsAt(const Place& place) const;

    /// A record and all its bases, nearest first.
    std::vector<RecordRef> lineageOf(RecordRef derived) const;

protected:
    /// For the roots `Variable`, `Result`, `Self` and `Named`.
    virtual Place rootOf(const Access& access, const Facts& home) const = 0;

private:
    template <class Visit> void descend(const Place& place, Visit visit) const;
    std::vector<RecordRef> primaryChainOf(RecordRef derived) const;
    Place load(const Place& place) const;
    Place virtualBase(const Place& place, std::int64_t vtableOffset) const;
    Place virtualResult(const Place& place, std::int64_t index) const;
};

} // namespace arcscope::facts
