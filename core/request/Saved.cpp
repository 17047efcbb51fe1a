#include "core/json/Field.h"
#include "core/json/JsonWriter.h"
#include "core/request/Request.h"
#include "core/support/Error.h"

namespace arcscope {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view format = "arcscope-view";
constexpr unsigned version = 1;
constexpr std::size_t largest = 1 << 24;

void forEachPath(Sources& sources, const auto& change)
{
    std::ranges::for_each(sources.inputs, change);
    if (sources.baseline)
        change(*sources.baseline);
}

} // namespace

void saveView(const Request& request, const fs::path& file)
{
    Request stored = request;
    const fs::path folder = fs::absolute(file).parent_path();
    std::error_code unreadable;
    forEachPath(stored.sources, [&](fs::path& path) {
        if (fs::equivalent(path, file, unreadable))
            throw Error(file, "is one of the inputs", "Choose another name for the view");
        path = fs::proximate(path, folder, unreadable);
    });
    writeFile(file, [&](const Sink& sink) {
        JsonWriter json(sink);
        json.document([&] {
            json.field("format", format);
            json.field("version", version);
            json.field("inputs", Names(stored.sources.inputs.begin(), stored.sources.inputs.end()));
            json.field("compare", stored.view.compare);
            for (const ViewField& option : viewFields()) {
                const Names values = option.get(stored);
                if (option.repeats && !values.empty())
                    json.field(option.name, values);
                else if (!values.empty())
                    option.value.empty() ? json.field(option.name, true) : json.field(option.name, values.front());
            }
        });
    });
}

std::optional<Request> savedViewIn(const fs::path& path)
{
    if (std::error_code missing; !fs::is_regular_file(path, missing) || fs::file_size(path, missing) > largest)
        return std::nullopt;
    const FileContent file(path);
    if (!json::mayBeObject(file.bytes()) || file.bytes().find(fmt::format("\"{}\"", format)) == std::string_view::npos)
        return std::nullopt;

    std::optional<Request> request;
    json::Field::parse(file, "Save the view again", [&](const json::Field& root) {
        if (root["format"].bytes() != format)
            return;
        if (const std::uint64_t found = root["version"].number(); found != version)
            throw Error(path, fmt::format("the view has version {}, and this Arcscope reads {}", found, version),
                        "Install a newer Arcscope");
        request.emplace().sources.inputs =
            root["inputs"].list([](const json::Field& input) { return fs::path(input.bytes()); });
        request->view.compare = root["compare"].flagOr(true);
        for (const ViewField& option : viewFields()) {
            const json::Field field = root[option.name];
            if (!field || (option.value.empty() && !field.flagOr(false)))
                continue;
            for (const json::Field& value : option.repeats ? field.list(std::identity()) : std::vector{field}) {
                if (!option.set(*request, option.value.empty() ? "" : std::string(value.bytes())))
                    value.refuse(fmt::format("is not {}", option.value));
            }
        }
        forEachPath(request->sources,
                    [&](fs::path& input) { input = (path.parent_path() / input).lexically_normal(); });
    });
    return request;
}

Request withSavedViewsOpened(const Request& request)
{
    Request whole;
    const auto addOptions = [&](const Request& from) {
        for (const ViewField& option : viewFields()) {
            for (const std::string& value : option.get(from))
                option.set(whole, value);
        }
        whole.view.compare &= from.view.compare;
    };
    for (const fs::path& input : request.sources.inputs) {
        const std::optional<Request> saved = savedViewIn(input);
        std::ranges::copy(saved ? saved->sources.inputs : Paths{input}, std::back_inserter(whole.sources.inputs));
        if (saved)
            addOptions(*saved);
    }
    addOptions(request);
    return whole;
}

} // namespace arcscope
