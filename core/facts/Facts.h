#pragma once

#include "core/facts/Probes.h"

#include <cstdint>
#include <optional>
#include <string>

// Facts are all that the graph needs from one module. They are plain aggregates, which Storage.h writes field by
// field: any change here needs a new version there.

namespace arcscope::facts {

enum class VariableId : std::uint32_t {};

/// A hash of what a type is called. It is the same in every module.
enum class TypeKey : std::uint64_t { None };

/// A hash of how a function is called: its result and parameters, with all pointers alike.
enum class Signature : std::uint64_t { Unknown };

/// As much of a source type as it takes to follow pointers. An array stands as its element.
struct Type {
    enum class Kind : std::uint8_t { Unknown, Scalar, Record, Function };

    Kind kind = Kind::Unknown; ///< `void` is unknown
    std::uint8_t pointers = 0; ///< references count too
    TypeKey key{};

    bool isFunctionPointer() const { return kind == Kind::Function && pointers == 1; }
    Type pointee() const { return pointers > 0 ? Type{kind, static_cast<std::uint8_t>(pointers - 1), key} : Type{}; }
    bool operator==(const Type&) const = default;
};

struct Field {
    std::string name; ///< only for function pointers
    Type type;
    std::int64_t offset = 0; ///< in bytes, like all offsets and sizes
    std::int64_t size = 0;   ///< 0 for an array with no bound
    std::int64_t stride = 0; ///< of an array's elements; 0 for other fields
    std::uint32_t line = 0;
};

struct Base {
    TypeKey record{};
    std::int64_t offset = 0; ///< for a virtual base, where the vtable holds its offset
    bool isVirtual = false;
};

struct VirtualMethod {
    std::string symbol;
    std::uint32_t index = 0;
    Type result;
    Location location;
    bool pure = false;
};

/// A struct, class or union, from debug information.
struct Record {
    TypeKey key{};
    std::string name;    ///< qualified; only where it may be shown
    std::string witness; ///< a mangled name that spells the class: a member's, or its own as `_ZTS...`
    std::optional<PathId> file;
    std::vector<Field> fields; ///< without plain numbers, except in a union
    std::vector<Base> bases;
    std::vector<VirtualMethod> methods; ///< without the destructor
    bool defined = false;
    bool dynamic = false; ///< has a vtable
    bool isClass = false;
};

enum class Linkage : std::uint8_t { Declared, Weak, Mergeable, Strong, Internal };
enum class Owner : std::uint8_t { Unknown, Namespace, Class, Struct };

/// A pointer parameter of function type.
struct Parameter {
    std::uint32_t index = 0;
    std::string name;
    TypeKey type{};
};

struct Function {
    std::string symbol;
    std::string sourceSymbol; ///< set when a linker or an optimiser has renamed the function
    Linkage linkage = Linkage::Declared;
    Location location;
    std::uint32_t unit = 0; ///< tells the translation units of a linked module apart
    std::optional<FunctionId> aliasee;
    Signature signature{};
    TypeKey type{}; ///< its source type, where its address may be taken
    Owner owner = Owner::Unknown;
    TypeKey ownerKey{};
    Type result;
    std::vector<Parameter> parameters;
    bool addressTaken = false; ///< other than by a vtable
    bool headerCopy = false;   ///< internal, but the same function wherever its header is included
    bool entry = false;        ///< a static constructor or destructor
};

/// A global, or a local that holds function pointers.
struct Variable {
    std::string symbol;
    std::string name; ///< only when it holds function pointers
    Type type;
    std::int64_t stride = 0; ///< as in Field
    Location location;
    std::optional<FunctionId> localTo;
    bool internal = false;
    bool constant = false;
};

/// How a pointer was computed: from a root whose type some module knows, by steps.
struct Access {
    enum class Root : std::uint8_t {
        Unknown,
        Typed,    ///< points to a `type`
        Variable, ///< the address of `variable`
        Result,   ///< what `function` returned
        Self,     ///< the `this` of `function`
        Named,    ///< points to the class whose mangled name is `className`
    };

    struct Step {
        enum class Kind : std::uint8_t { Offset, Load, VirtualBase, VirtualCall };

        Kind kind = Kind::Offset;
        std::int64_t amount = 0; ///< bytes; for a virtual call, the index in the vtable
    };

    Root root = Root::Unknown;
    Type type;
    std::int64_t stride = 0; ///< as in Field
    std::optional<VariableId> variable;
    std::optional<FunctionId> function;
    std::string className;
    std::vector<Step> steps;
};

/// Where a function pointer comes from or goes to.
struct Endpoint {
    enum class Kind : std::uint8_t {
        Unknown,
        Function,      ///< the address of `function`
        Parameter,     ///< number `index` of `function`
        Result,        ///< of `function`
        Memory,        ///< at `access`
        Address,       ///< `access` itself, which points to function pointers
        Vtable,        ///< entry `index` of the object at `access`
        MemberPointer, ///< a pointer to a member of the object at `access`
    };

    Kind kind = Kind::Unknown;
    std::optional<FunctionId> function;
    std::optional<std::uint32_t> index;
    Access access;
    std::string testedType; ///< for a vtable, the class that a type test names
};

struct Flow {
    Endpoint from;
    Endpoint to;
};

struct Call {
    FunctionId caller{};
    FunctionId callee{};
    Location location;
    std::uint32_t opaqueArguments = 0; ///< a bit for each pointer argument that no Flow describes
    bool inlined = false;
};

/// A call through a vtable or a pointer.
struct DispatchedCall {
    FunctionId caller{};
    Location location;
    Signature signature{};
    std::vector<Endpoint> sources;
};

/// The part of a vtable that one vtable pointer points to.
struct Table {
    std::vector<std::int64_t> offsets;              ///< before the type information; the last is the offset to the top
    std::vector<std::optional<FunctionId>> entries; ///< empty ones are pure or deleted
    std::vector<std::string> types;                 ///< the classes whose type tests it passes
};

struct Vtable {
    std::string symbol;
    std::vector<Table> tables;
};

struct TypeInfo {
    struct Base {
        std::string symbol;
        std::int64_t offset = 0; ///< as in facts::Base
        bool isVirtual = false;
    };

    std::string symbol;
    std::vector<Base> bases;
};

/// How a function type or a signature is written.
struct Spelling {
    std::uint64_t key = 0;
    std::string text;
};

struct Facts {
    std::string source;    ///< the main source file, absolute when known
    std::string directory; ///< where the compiler ran, when known
    std::uint8_t pointerSize = 8;
    bool optimised = false; ///< as far as debug information tells
    bool profiled = false;  ///< it was compiled with -fprofile-use, and carries counts
    IdVector<PathId, std::string> files;
    IdVector<FunctionId, Function> functions;
    IdVector<VariableId, Variable> variables;
    std::vector<Call> calls;
    std::vector<DispatchedCall> dispatchedCalls;
    std::vector<Flow> flows;
    std::vector<Record> records;
    std::vector<Vtable> vtables;
    std::vector<TypeInfo> typeInfos;
    std::vector<Spelling> spellings;
    std::optional<Probes> probes; ///< in an instrumented module
};

} // namespace arcscope::facts
