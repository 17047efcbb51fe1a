#pragma once

#include <QWidget>

class QLabel;

namespace arcscope {

class ElidedLabel;
class EntryModel;
class FunctionList;
class Session;

/// The selected function, with its callers and callees side by side.
class RelationsPanel : public QWidget {
public:
    explicit RelationsPanel(Session& session);

private:
    struct Side {
        EntryModel* model = nullptr;
        FunctionList* list = nullptr;
    };

    Side makeSide(const QString& name);
    void refresh();

    Session& m_session;
    ElidedLabel* m_name;
    QLabel* m_facts;
    Side m_callers;
    Side m_callees;
    bool m_withLibrary = false;
};

} // namespace arcscope
