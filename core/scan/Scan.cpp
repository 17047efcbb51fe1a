#include "core/scan/Scan.h"

#include "core/facts/Storage.h"
#include "core/scan/Body.h"
#include "core/scan/Globals.h"
#include "core/scan/Tables.h"
#include "core/scan/Vtables.h"
#include "core/support/LlvmErrors.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace arcscope {

std::optional<std::string> embeddedFactsOf(const llvm::Module& module)
{
    std::string all;
    for (const llvm::GlobalVariable& variable : module.globals()) {
        if (!variable.hasInitializer() || std::string_view(variable.getSection()) != facts::sectionName)
            continue;
        if (const auto* bytes = llvm::dyn_cast<llvm::ConstantDataArray>(variable.getInitializer()))
            all += bytes->getRawDataValues();
    }
    return all.empty() ? std::nullopt : std::optional(all);
}

Scanner::Scanner(llvm::Module& module) : m_module(module)
{
    check(module.materializeMetadata());
    m_tables = std::make_unique<scanning::Tables>(module, m_facts);
    scanning::scanVtables(*m_tables);
    scanning::scanGlobals(*m_tables);
}

Scanner::~Scanner() = default;

std::vector<facts::FunctionRange> Scanner::divide(std::size_t parts) const
{
    std::vector<facts::FunctionId> bodies;
    for (const facts::FunctionId id : m_facts.functions.ids()) {
        if (m_facts.functions[id].linkage != facts::Linkage::Declared)
            bodies.push_back(id);
    }
    bodies.push_back(static_cast<facts::FunctionId>(m_facts.functions.size()));
    const auto start = [&](std::size_t part) { return bodies[(bodies.size() - 1) * part / parts]; };
    std::vector<facts::FunctionRange> ranges;
    ranges.reserve(parts);
    for (std::size_t part = 0; part < parts; ++part)
        ranges.push_back({start(part), start(part + 1)});
    return ranges;
}

void Scanner::scanBodies(facts::FunctionRange range, Bodies bodies)
{
    for (llvm::Function& function : m_module) {
        const auto id = m_tables->functionOf(&function);
        if (!id || !range.holds(*id) || function.isDeclarationForLinker())
            continue;
        check(function.materialize());
        scanning::scanBody(function, *m_tables);
        if (bodies == Bodies::Drop)
            function.deleteBody();
    }
}

facts::Facts scan(llvm::Module& module, Bodies bodies)
{
    Scanner scanner(module);
    scanner.scanBodies(scanner.divide(1).front(), bodies);
    return std::move(scanner.facts());
}

} // namespace arcscope
