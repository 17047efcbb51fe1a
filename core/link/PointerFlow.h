#pragma once

#include "core/link/ProgramTypes.h"

namespace arcscope {

enum class HolderId : std::uint32_t {};

/// How much a holder may contain beyond the functions that were traced into it.
enum class Openness : std::uint8_t {
    Closed,
    SameType, ///< any address-taken function of its source type
    Any,      ///< any address-taken function that the call could fit
};

/// Something that holds function pointers. A field stands for that field in every object of its struct.
struct Holder {
    enum class Kind : std::uint8_t {
        Field,
        Variable,
        Parameter,
        Result,
        Pointee,           ///< whatever a pointer to a function pointer of this type points to
        ViaPointer,        ///< what is stored through such a pointer
        ViaUntypedPointer, ///< what is of this type, and stored at an address of no known type
    };

    Kind kind = Kind::Pointee;
    facts::TypeKey type{};
    facts::Cell cell;                   ///< for a field
    ProgramTypes::VariableRef variable; ///< for a variable
    NodeId function{};                  ///< for a parameter or a result
    std::uint32_t index = 0;            ///< for a parameter
    Openness openness = Openness::Closed;
    bool exposed = false; ///< a pointer to it may exist
    bool read = false;
    bool written = false;          ///< under its own name
    std::vector<NodeId> functions; ///< sorted
    std::vector<HolderId> successors;
};

/// Which functions each holder may hold: an inclusion analysis that ignores order and tells objects apart only by
/// type. Whatever it cannot trace opens the holder, so it errs only towards more.
class PointerFlow {
public:
    /// Something that is given to code outside the inputs.
    struct Handover {
        NodeId receiver{};
        std::optional<NodeId> function;
        std::optional<HolderId> holder;
        bool inStruct = false;
    };

    PointerFlow(Linker& linker, ProgramTypes& types);

    /// For an endpoint that is the source of a flow or of a dispatched call. Empty when nothing is known of it.
    std::vector<HolderId> holdersOf(const facts::Endpoint& endpoint, ModuleId module);

    const IdVector<HolderId, Holder>& holders() const { return m_holders; }
    const std::vector<Handover>& handovers() const { return m_handovers; }

    /// Functions whose address went where it cannot be followed, and so may be in any holder. Sorted.
    const std::vector<NodeId>& lost() const { return m_lost; }

private:
    using Key = std::tuple<Holder::Kind, std::uint64_t, std::uint64_t>;

    HolderId enter(Key key, Holder holder);
    HolderId ofType(Holder::Kind kind, facts::TypeKey type);
    HolderId ofField(const facts::Cell& cell);
    HolderId ofParameter(NodeId function, std::uint32_t index);
    std::vector<HolderId> inMemory(const facts::Access& access, ModuleId module, Holder::Kind nameless);
    void add(const facts::Flow& flow, ModuleId module);
    void addAddress(const facts::Flow& flow, ModuleId module);
    void connectAliases();
    void openParameters();
    void propagate();

    Linker& m_linker;
    ProgramTypes& m_types;
    IdVector<HolderId, Holder> m_holders;
    HashMap<Key, HolderId> m_index;
    std::vector<Handover> m_handovers;
    std::vector<NodeId> m_lost;
};

} // namespace arcscope
