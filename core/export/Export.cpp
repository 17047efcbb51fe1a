#include "core/export/Export.h"

#include "core/export/Output.h"
#include "core/export/Yed.h"
#include "core/paint/Images.h"

namespace arcscope {

void exportGraph(const Program& program, const ExportRequest& request, const Job& job)
{
    if (!infoOf(request.format).picture)
        return exportData(program, request, job);

    const ViewOptions options = request.view.value_or(ViewOptions{});
    const Blocks blocks = groupNodes(program.graph, options.grouping);
    const View view = selectView(program.graph, countsOf(program, options), blocks, options);
    writeOutput(program, request.output, job, [&](const Sink& sink) {
        const Picture picture = makePicture(program, countsOf(program, options), blocks, view,
                                            {options.engine, options.colouring, options.baseline}, job);
        switch (request.format) {
        case Format::Png: return writePng(picture, sink);
        case Format::Pdf: return writePdf(picture, sink);
        case Format::Yed: return writeYed(excerptOf(program, countsOf(program, options), blocks, view), picture, sink);
        default: return writeSvg(picture, sink);
        }
    });
}

} // namespace arcscope
