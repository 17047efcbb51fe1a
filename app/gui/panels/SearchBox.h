#pragma once

#include "core/select/Search.h"

#include <QLineEdit>

namespace arcscope {

class EntryModel;
class FunctionList;
class Session;

/// Lists the functions, classes and files that match as the user types, and focuses on the one that is chosen.
class SearchBox : public QLineEdit {
public:
    /// The list of matches floats over `window`.
    SearchBox(Session& session, QWidget& window);

    enum class Purpose : std::uint8_t { Focus, Path };

    void startSearch(Purpose purpose);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void listMatches();
    void chooseCurrent();
    void setPurpose(Purpose purpose);
    void endSearch();

    Session& m_session;
    EntryModel* m_model;
    FunctionList* m_matches;
    std::vector<Subject> m_subjects; ///< one for each match
    Purpose m_purpose = Purpose::Focus;
};

} // namespace arcscope
