<?xml version="1.0" encoding="UTF-8"?>
<graphDocument>
 <group>
  <properties>
   <p name="name">sketch</p>
  </properties>
  <graph name="sketch (incomplete)">
   <properties>
    <p name="name">sketch (incomplete)</p>
    <p name="incomplete">true</p>
    <p name="notice">Incomplete: 1 input could not be used: broken.bc</p>
   </properties>
   <nodes>
    <node id="0">
     <properties>
      <p name="idx">0</p>
      <p name="name">main()</p>
      <p name="qualifiedName">main()</p>
      <p name="group">main.cpp</p>
      <p name="symbols">main</p>
      <p name="file">main.cpp</p>
      <p name="line">1</p>
      <p name="native">false</p>
      <p name="abstract">false</p>
      <p name="leaf">true</p>
      <p name="library">false</p>
      <p name="entry">true</p>
      <p name="count">1</p>
      <p name="basis">measured</p>
      <p name="edgeCounts">1:3 6:2</p>
     </properties>
    </node>
    <node id="1">
     <properties>
      <p name="idx">1</p>
      <p name="name">add()</p>
      <p name="qualifiedName">Report::add()</p>
      <p name="class">Report</p>
      <p name="qualifiedClass">Report</p>
      <p name="group">Report</p>
      <p name="symbols">Report::add</p>
      <p name="file">main.cpp</p>
      <p name="line">2</p>
      <p name="native">false</p>
      <p name="abstract">false</p>
      <p name="leaf">true</p>
      <p name="library">false</p>
      <p name="entry">false</p>
      <p name="count">3</p>
      <p name="basis">measured</p>
      <p name="edgeCounts">2:3</p>
     </properties>
    </node>
    <node id="2">
     <properties>
      <p name="idx">2</p>
      <p name="name">area()</p>
      <p name="qualifiedName">Shape::area()</p>
      <p name="class">Shape</p>
      <p name="qualifiedClass">Shape</p>
      <p name="group">Shape</p>
      <p name="symbols">Shape::area</p>
      <p name="file">main.cpp</p>
      <p name="line">3</p>
      <p name="native">false</p>
      <p name="abstract">true</p>
      <p name="leaf">false</p>
      <p name="library">false</p>
      <p name="entry">false</p>
      <p name="count">3</p>
      <p name="basis">measured</p>
      <p name="edgeCounts">3:3 4:0</p>
     </properties>
    </node>
    <node id="3">
     <properties>
      <p name="idx">3</p>
      <p name="name">area()</p>
      <p name="qualifiedName">Square::area()</p>
      <p name="class">Square</p>
      <p name="qualifiedClass">Square</p>
      <p name="group">Square</p>
      <p name="symbols">Square::area</p>
      <p name="file">main.cpp</p>
      <p name="line">4</p>
      <p name="native">false</p>
      <p name="abstract">false</p>
      <p name="leaf">false</p>
      <p name="library">false</p>
      <p name="entry">false</p>
      <p name="count">3</p>
      <p name="basis">measured</p>
      <p name="selfSeconds">0.25</p>
      <p name="selfBasis">measured</p>
      <p name="inclusiveSeconds">0.5</p>
      <p name="inclusiveBasis">estimated</p>
      <p name="edgeCounts">5:0</p>
     </properties>
    </node>
    <node id="4">
     <properties>
      <p name="idx">4</p>
      <p name="name">area()</p>
      <p name="qualifiedName">Circle::area()</p>
      <p name="class">Circle</p>
      <p name="qualifiedClass">Circle</p>
      <p name="group">Circle</p>
      <p name="symbols">Circle::area</p>
      <p name="file">main.cpp</p>
      <p name="line">5</p>
      <p name="native">false</p>
      <p name="abstract">false</p>
      <p name="leaf">true</p>
      <p name="library">false</p>
      <p name="entry">false</p>
      <p name="stale">true</p>
     </properties>
    </node>
    <node id="5">
     <properties>
      <p name="idx">5</p>
      <p name="name">area()</p>
      <p name="qualifiedName">Tile::area()</p>
      <p name="class">Tile</p>
      <p name="qualifiedClass">Tile</p>
      <p name="group">Tile</p>
      <p name="symbols">Tile::area</p>
      <p name="file">main.cpp</p>
      <p name="line">6</p>
      <p name="native">false</p>
      <p name="abstract">false</p>
      <p name="leaf">true</p>
      <p name="library">false</p>
      <p name="entry">false</p>
      <p name="count">0</p>
      <p name="basis">measured</p>
     </properties>
    </node>
    <node id="6">
     <properties>
      <p name="idx">6</p>
      <p name="name">log()</p>
      <p name="qualifiedName">log()</p>
      <p name="group">main.cpp</p>
      <p name="symbols">log</p>
      <p name="native">true</p>
      <p name="abstract">false</p>
      <p name="leaf">true</p>
      <p name="library">true</p>
      <p name="entry">false</p>
      <p name="count">3</p>
      <p name="basis">estimated</p>
      <p name="edgeCounts">6:1 3:7</p>
     </properties>
    </node>
   </nodes>
   <edges>
    <edge from="0" fromIndex="0" to="1" toIndex="0" label="calls" type="direct"/>
    <edge from="0" fromIndex="0" to="6" toIndex="0" label="calls" type="direct"/>
    <edge from="1" fromIndex="0" to="2" toIndex="0" label="calls" type="virtual"/>
    <edge from="2" fromIndex="1" to="3" toIndex="1" label="implements" type="implements"/>
    <edge from="2" fromIndex="1" to="4" toIndex="1" label="implements" type="implements"/>
    <edge from="3" fromIndex="1" to="5" toIndex="1" label="overrides" type="overrides"/>
    <edge from="6" fromIndex="0" to="6" toIndex="0" label="calls" type="direct"/>
    <edge from="6" fromIndex="0" to="3" toIndex="0" label="calls" type="unexplained"/>
   </edges>
   <controlFlow>
    <block name="main.cpp">
     <successors>
      <successor name="Report"/>
      <successor name="main.cpp #2"/>
     </successors>
     <nodes>
      <node id="0"/>
     </nodes>
    </block>
    <block name="Report">
     <successors>
      <successor name="Shape"/>
     </successors>
     <nodes>
      <node id="1"/>
     </nodes>
    </block>
    <block name="Shape">
     <successors>
      <successor name="Square"/>
      <successor name="Circle"/>
     </successors>
     <nodes>
      <node id="2"/>
     </nodes>
    </block>
    <block name="Square">
     <successors>
      <successor name="Tile"/>
     </successors>
     <nodes>
      <node id="3"/>
     </nodes>
    </block>
    <block name="Circle">
     <successors/>
     <nodes>
      <node id="4"/>
     </nodes>
    </block>
    <block name="Tile">
     <successors/>
     <nodes>
      <node id="5"/>
     </nodes>
    </block>
    <block name="main.cpp #2">
     <successors>
      <successor name="Square"/>
     </successors>
     <nodes>
      <node id="6"/>
     </nodes>
    </block>
   </controlFlow>
  </graph>
 </group>
</graphDocument>
