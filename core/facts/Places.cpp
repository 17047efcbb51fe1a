#include "core/facts/Places.h"

#include <algorithm>

namespace arcscope::facts {
namespace {

/// No real object nests deeper. It bounds walks over records that name each other in a circle.
constexpr std::size_t mostSubobjects = 512;

bool isObject(Type type)
{
    return type.kind == Type::Kind::Record && type.pointers == 0;
}

/// The offset within the field, or within one of its elements.
std::optional<std::int64_t> offsetIn(const Field& field, std::int64_t offset)
{
    if (offset < field.offset || field.offset < 0)
        return std::nullopt;
    const std::int64_t within = offset - field.offset;
    // A trailing array of one element often stands for a longer one, but only a variable index reaches past it.
    if (field.size > 0 && within >= field.size)
        return std::nullopt;
    return field.stride > 0 ? within % field.stride : within;
}

} // namespace

bool Cells::holdFunction() const
{
    return std::ranges::any_of(found, [](const Cell& cell) { return cell.type.isFunctionPointer(); });
}

/// Visits each record that covers a place, outer ones first, with the offset into it and the innermost named record.
/// `visit` says whether to go further in.
template <class Visit> void Places::descend(const Place& place, Visit visit) const
{
    struct Pending {
        RecordRef record;
        std::int64_t offset;
        RecordRef named;
    };
    std::vector<Pending> stack{{record(place.type.key, place.home), place.offset, {}}};
    for (std::size_t budget = mostSubobjects; budget > 0 && !stack.empty(); --budget) {
        auto [current, offset, named] = stack.back();
        stack.pop_back();
        if (!current)
            continue;
        if (!current->name.empty())
            named = current;
        if (!visit(current, offset, named))
            continue;
        for (const Base& base : current->bases) {
            if (!base.isVirtual && base.offset >= 0 && base.offset <= offset)
                stack.push_back({record(base.record, current.home), offset - base.offset, named});
        }
        for (const Field& field : current->fields) {
            if (const auto within = offsetIn(field, offset); within && isObject(field.type))
                stack.push_back({record(field.type.key, current.home), *within, named});
        }
    }
}

Cells Places::cellsAt(const Place& place) const
{
    if (place.type.kind == Type::Kind::Unknown && place.type.pointers == 0)
        return {{}, place.pending};
    if (!isObject(place.type))
        return {{{place.type, place.home}}};
    Cells cells;
    descend(place, [&](RecordRef current, std::int64_t offset, RecordRef named) {
        cells.pending |= !current->defined;
        for (const Field& field : current->fields) {
            if (!isObject(field.type) && offsetIn(field, offset) == 0)
                cells.found.push_back({field.type, current.home, &field, current, named});
        }
        return true;
    });
    cells.pending &= cells.found.empty();
    return cells;
}

RecordRef Places::objectAt(const Place& place) const
{
    if (!isObject(place.type))
        return {};
    std::vector<RecordRef> dynamic;
    std::vector<RecordRef> declared;
    descend(place, [&](RecordRef current, std::int64_t offset, RecordRef) {
        if (offset != 0 || (current->defined && !current->dynamic))
            return true;
        (current->dynamic ? dynamic : declared).push_back(current);
        return false;
    });
    const std::vector<RecordRef>& found = dynamic.empty() ? declared : dynamic;
    return found.size() == 1 ? found.front() : RecordRef{};
}

std::vector<Cell> Places::functionFieldsAt(const Place& place) const
{
    std::vector<Cell> cells;
    if (!isObject(place.type))
        return cells;
    std::vector<std::pair<RecordRef, RecordRef>> inside;
    descend(place, [&](RecordRef current, std::int64_t offset, RecordRef named) {
        if (offset == 0)
            inside.emplace_back(current, named);
        return offset != 0;
    });
    for (std::size_t next = 0; next < std::min(inside.size(), mostSubobjects); ++next) {
        const auto [current, named] = inside[next];
        for (const Field& field : current->fields) {
            if (field.type.isFunctionPointer())
                cells.push_back({field.type, current.home, &field, current, named});
            else if (const RecordRef inner = isObject(field.type) ? record(field.type.key, current.home) : RecordRef{})
                inside.emplace_back(inner, inner->name.empty() ? named : inner);
        }
    }
    return cells;
}

std::vector<RecordRef> Places::lineageOf(RecordRef derived) const
{
    std::vector<RecordRef> lineage{derived};
    for (std::size_t next = 0; next < std::min(lineage.size(), mostSubobjects); ++next) {
        const RecordRef current = lineage[next];
        for (const Base& base : current->bases) {
            if (const RecordRef found = record(base.record, current.home))
                lineage.push_back(found);
        }
    }
    return lineage;
}

/// The class and the bases that share its vtable pointer.
std::vector<RecordRef> Places::primaryChainOf(RecordRef derived) const
{
    std::vector<RecordRef> chain;
    while (derived && chain.size() < mostSubobjects) {
        chain.push_back(std::exchange(derived, {}));
        for (const Base& base : chain.back()->bases) {
            const RecordRef found = record(base.record, chain.back().home);
            if (found && found->dynamic && !base.isVirtual && base.offset == 0)
                derived = found;
        }
    }
    return chain;
}

Place Places::load(const Place& place) const
{
    const Cells cells = cellsAt(place);
    if (cells.found.empty())
        return {.pending = cells.pending};
    const Cell& first = cells.found.front();
    if (!std::ranges::all_of(cells.found, [&](const Cell& cell) { return cell.type == first.type; }))
        return {};
    return {first.type.pointee(), first.home};
}

Place Places::virtualBase(const Place& place, std::int64_t vtableOffset) const
{
    const RecordRef object = objectAt(place);
    if (!object || !object->defined)
        return {.pending = object || place.pending};
    const auto placeOf = [](const Base& base, RecordRef derived) {
        return Place{{Type::Kind::Record, 0, base.record}, derived.home};
    };
    for (const RecordRef current : primaryChainOf(object)) {
        for (const Base& base : current->bases) {
            if (base.isVirtual && base.offset == vtableOffset)
                return placeOf(base, current);
        }
    }
    // Debug information does not say where an indirect virtual base lies. If there is only one, it is that.
    std::optional<Place> only;
    for (const RecordRef current : lineageOf(object)) {
        if (!current->defined)
            return {.pending = true};
        for (const Base& base : current->bases) {
            if (base.isVirtual && only && only->type.key != base.record)
                return {};
            if (base.isVirtual)
                only = placeOf(base, current);
        }
    }
    return only.value_or(Place{});
}

Place Places::virtualResult(const Place& place, std::int64_t index) const
{
    for (const RecordRef current : primaryChainOf(objectAt(place))) {
        for (const VirtualMethod& method : current->methods) {
            if (method.index == index)
                return {method.result.pointee(), current.home};
        }
    }
    return {.pending = true};
}

Place Places::follow(const Access& access, const Facts& home) const
{
    if (access.root == Access::Root::Unknown)
        return {};
    Place place =
        access.root == Access::Root::Typed ? Place{access.type, &home, 0, access.stride} : rootOf(access, home);
    for (const Access::Step& step : access.steps) {
        switch (step.kind) {
        case Access::Step::Kind::Offset:
            if (__builtin_add_overflow(place.offset, step.amount, &place.offset))
                return {};
            if (place.stride > 0)
                place.offset %= place.stride;
            break;
        case Access::Step::Kind::Load: place = load(place); break;
        case Access::Step::Kind::VirtualBase: place = virtualBase(place, step.amount); break;
        case Access::Step::Kind::VirtualCall: place = virtualResult(place, step.amount); break;
        }
    }
    return place;
}

} // namespace arcscope::facts
