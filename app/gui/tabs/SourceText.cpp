#include "app/gui/tabs/SourceText.h"

#include "app/gui/widgets/PlainText.h"
#include "app/gui/widgets/Style.h"

#include <QFontDatabase>
#include <QPainter>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSyntaxHighlighter>
#include <QTextBlock>

namespace arcscope {
namespace {

class Highlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override
    {
        // The groups are: a comment, one that stays open, a literal, and a keyword or directive.
        static const QRegularExpression token(
            uR"((//.*|/\*.*?\*/)|(/\*.*)|("(?:\\.|[^"\\])*"|'(?:\\.[^']*|[^'\\])'|\b\d[\w.']*)|(^\s*#\s*\w+|\b(?:auto|bool|)"
            uR"(break|case|catch|char|class|const|constexpr|continue|default|delete|do|double|else|enum|explicit|extern|)"
            uR"(false|final|float|fn|for|goto|if|impl|inline|int|let|long|match|mut|namespace|new|noexcept|nullptr|)"
            uR"(operator|override|private|protected|pub|public|return|short|signed|sizeof|static|struct|switch|template|)"
            uR"(this|throw|true|try|typedef|typename|union|unsigned|using|virtual|void|volatile|while)\b))"_s);
        const Theme& theme = currentTheme();
        const std::array colours{theme.mutedText, theme.mutedText, theme.hotCall, theme.accent};
        const QString opening = previousBlockState() == inComment ? u"/*"_s : QString();
        setCurrentBlockState(0);
        for (const QRegularExpressionMatch& match : token.globalMatch(opening + text)) {
            const int group = match.lastCapturedIndex();
            const qsizetype start = std::max<qsizetype>(match.capturedStart() - opening.size(), 0);
            setFormat(static_cast<int>(start), static_cast<int>(match.capturedEnd() - opening.size() - start),
                      toQt(colours[group - 1]));
            if (group == 2)
                setCurrentBlockState(inComment);
        }
    }

private:
    static constexpr int inComment = 1;
};

} // namespace

SourceText::SourceText()
{
    setAccessibleName(u"Source"_s);
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setLineWrapMode(NoWrap);
    setFrameShape(NoFrame);
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    new Highlighter(document());
    connect(this, &QPlainTextEdit::updateRequest, this, [this] { update(0, 0, viewportMargins().left(), height()); });
}

void SourceText::setNotes(std::map<int, Note> notes)
{
    m_notes = std::move(notes);
    qsizetype longest = 0;
    for (const auto& [line, note] : m_notes)
        longest = std::max(longest, note.count.size());
    setViewportMargins(static_cast<int>(longest + 9) * fontMetrics().horizontalAdvance(u'0'), 0, 0, 0);
    viewport()->update();
}

void SourceText::showLine(int line)
{
    QTextEdit::ExtraSelection mark{QTextCursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1)),
                                   {}};
    mark.format.setBackground(toQt(currentTheme().selection));
    mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    setTextCursor(mark.cursor);
    setExtraSelections({mark});
    verticalScrollBar()->setValue(line - 3);
}

void SourceText::forEachVisibleLine(
    const std::function<void(const QTextBlock&, const QRectF&, const Note&)>& visit) const
{
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF rect = blockBoundingGeometry(block).translated(contentOffset());
        if (rect.top() > height())
            break;
        const auto note = m_notes.find(block.blockNumber() + 1);
        visit(block, {rect.topLeft(), QSizeF(rect.width(), fontMetrics().height())},
              note == m_notes.end() ? Note() : note->second);
    }
}

bool SourceText::event(QEvent* event)
{
    if (event->type() != QEvent::Paint)
        return QPlainTextEdit::event(event);
    // The margin is the part of this widget that its viewport leaves free.
    QPainter painter(this);
    const int margin = viewportMargins().left();
    const int digit = fontMetrics().horizontalAdvance(u'0');
    painter.fillRect(0, 0, margin, height(), toQt(currentTheme().background));
    forEachVisibleLine([&](const QTextBlock& block, const QRectF& rect, const Note& note) {
        painter.setPen(toQt(currentTheme().fadedText));
        painter.drawText(QRectF(0, rect.top(), 6 * digit, rect.height()), Qt::AlignRight,
                         QString::number(block.blockNumber() + 1));
        painter.setPen(toQt(currentTheme().text));
        painter.drawText(QRectF(0, rect.top(), margin - digit, rect.height()), Qt::AlignRight, note.count);
    });
    return true;
}

void SourceText::paintEvent(QPaintEvent* event)
{
    QPlainTextEdit::paintEvent(event);
    QPainter painter(viewport());
    painter.setPen(toQt(currentTheme().text));
    forEachVisibleLine([&](const QTextBlock& block, const QRectF& rect, const Note& note) {
        if (note.calls.isEmpty())
            return;
        const QRectF pill(rect.left() + block.layout()->lineAt(0).naturalTextWidth() + 28, rect.top(),
                          fontMetrics().horizontalAdvance(note.calls) + 12, rect.height());
        painter.fillRect(pill, toQt(currentTheme().heat(0)));
        painter.drawText(pill, Qt::AlignCenter, note.calls);
    });
}

} // namespace arcscope
