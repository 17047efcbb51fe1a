#include "core/stored/Stored.h"

#include "core/stored/Reader.h"
#include "core/support/Error.h"
#include "core/support/Text.h"

namespace arcscope {
namespace {

using json::Field;

void checkFormat(const Field& root, const std::filesystem::path& path)
{
    if (!root["format"] || root["format"].bytes() != storedFormat)
        throw Error(path, "this JSON is not a graph of Arcscope's", "Write one with `arcscope export -o FILE.json`");
    if (const std::uint64_t version = root["version"].number(); version != storedVersion)
        throw Error(path,
                    fmt::format("the graph has version {}, and this Arcscope reads version {}", version, storedVersion),
                    "Open it with the Arcscope that wrote it");
    for (const std::string_view list : {"nodes", "edges"}) {
        if (!root[list])
            root[list].refuse("is not a list");
    }
}

} // namespace

bool mayBeStoredGraph(std::string_view bytes)
{
    return json::mayBeObject(bytes);
}

Program readStoredGraph(const FileContent& file, const Job& job)
{
    job.report({"Reading the graph"});
    Program program{.inputs = {file.path()}};
    Field::parse(file, "Export the graph again", [&](const Field& root) {
        checkFormat(root, file.path());
        program.name = root["name"].textOr(printable(file.path().stem().string()));
        program.missing = root["missing"].list(
            [](const Field& input) { return MissingInput{input["name"].text(), input["reason"].text()}; });
        program.warnings = root["warnings"].list(std::mem_fn(&Field::text));
        if (const Field view = root["view"])
            program.warnings.push_back(
                fmt::format("This is a part of {}, exported as: {}. Calls through what was hidden appear as direct.",
                            program.name, view.text()));

        job.throwIfStopped();
        stored::Reader reader(root, program);
        reader.readGraph();
        job.throwIfStopped();
        reader.readRuns(printable(file.path().filename().string()));
        reader.readStackDepths();
    });
    return program;
}

} // namespace arcscope
