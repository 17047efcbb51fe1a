#pragma once

#include "app/gui/widgets/FunctionList.h"

namespace arcscope {

class FunctionModel;
class Session;

/// The sortable table of all functions. Its current row and the session's selection follow each other.
class FunctionPanel : public FunctionList {
public:
    explicit FunctionPanel(Session& session);

private:
    FunctionPanel(Session& session, FunctionModel* model);

    void listDocument();
    void listFunctions();
    void followSelection();

    Session& m_session;
    FunctionModel* m_model;
};

} // namespace arcscope
