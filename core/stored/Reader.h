#pragma once

#include "core/graph/Program.h"
#include "core/json/Field.h"
#include "core/support/HashMap.h"

namespace arcscope::stored {

using json::Field;
using json::Table;

/// Fills a program from a document: first its graph, then what refers to that.
class Reader {
public:
    Reader(const Field& root, Program& program);

    void readGraph();
    /// `name` is for the run behind counts that the file gives no run for.
    void readRuns(const std::string& name);
    void readStackDepths();

private:
    using Part = std::function<Field(const Field& record)>;

    void readTables();
    Node readNode(const Field& record) const;
    void placeNode(const Field& record, Node& node);
    void readEdges();
    Edge readEdge(const Field& record);
    /// A record that names no file lies in that of `around`.
    std::optional<Position> readPosition(const Field& record, const std::optional<Position>& around = {});

    /// `part` leads from the record of a node or edge to its measures.
    Counts readCounts(const Field& arcs, const Part& part) const;
    std::vector<Arc> readArcs(const Field& arcs) const;
    Run readRun(const Field& record, Counts counts);
    std::shared_ptr<const ControlFlow> readControlFlow(const Field& functions);
    std::shared_ptr<const Trace> readTrace(const Field& trace);

    const Field& m_root;
    Program& m_program;
    Graph& m_graph;
    Table<NodeId> m_nodes;
    Table<ScopeId> m_scopes;
    Table<FileId> m_files;
    Table<ModuleId> m_modules;
    IdVector<EdgeId, Field> m_edges;
    // For a graph that another tool wrote with names alone.
    HashMap<std::string, FileId> m_fileByPath;
    HashMap<std::string, ScopeId> m_classByName;
};

} // namespace arcscope::stored
