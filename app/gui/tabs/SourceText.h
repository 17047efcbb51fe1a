#pragma once

#include <QPlainTextEdit>

#include <map>

namespace arcscope {

/// Highlighted C, C++ or Rust that cannot be edited, with numbers and counts beside its lines.
class SourceText : public QPlainTextEdit {
public:
    struct Note {
        QString count; ///< before the line
        QString calls; ///< after it
    };

    SourceText();

    /// By line, from 1.
    void setNotes(std::map<int, Note> notes);
    const std::map<int, Note>& notes() const { return m_notes; }
    void showLine(int line);
    int line() const { return textCursor().blockNumber() + 1; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void forEachVisibleLine(const std::function<void(const QTextBlock&, const QRectF&, const Note&)>& visit) const;

    std::map<int, Note> m_notes;
};

} // namespace arcscope
