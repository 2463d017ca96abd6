<ServerManagerConfiguration>
  <ProxyGroup name="internal_writers">
    <Proxy name="VoxelCutSTLWriter" class="vtkSurfaceWriter"
           base_proxygroup="internal_writers" base_proxyname="STLWriter"/>
    <Proxy name="VoxelCutPLYWriter" class="vtkSurfaceWriter"
           base_proxygroup="internal_writers" base_proxyname="PLYWriter"/>
    <Proxy name="VoxelCutMeshWriter" class="vtkSurfaceWriter">
      <Documentation>Writes the format that the file's ending names.</Documentation>
    </Proxy>
  </ProxyGroup>
  <!-- Save Data takes the first writer that fits, by name. These sort before ParaView's own. -->
  <ProxyGroup name="writers">
    <PSWriterProxy name="GPUSurfaceSTLWriter" class="vtkParallelSerialWriter"
                   label="GPU Surface STL Writer" file_name_method="SetFileName"
                   base_proxygroup="internal_writers" base_proxyname="ParallelSerialWriter">
      <Documentation short_help="Writes a surface of VoxelCut as STL.">
        Writes a surface so that it stays manifold in the file. It is refused if it lies too far from
        the origin for STL's single precision.
      </Documentation>
      <InputProperty name="Input" command="SetInputConnection" panel_visibility="never">
        <DataTypeDomain name="input_type">
          <DataType value="vtkPolyData"/>
        </DataTypeDomain>
        <VoxelCutSurfaceDomain name="ours"/>
        <Documentation>A surface from one of VoxelCut's filters.</Documentation>
      </InputProperty>
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            panel_visibility="never">
        <Documentation>Ends in .stl.</Documentation>
      </StringVectorProperty>
      <SubProxy>
        <Proxy name="Writer" proxygroup="internal_writers" proxyname="VoxelCutSTLWriter"/>
        <ExposedProperties>
          <Property name="FileType"/>
        </ExposedProperties>
      </SubProxy>
      <SubProxy>
        <Proxy name="PostGatherHelper" proxygroup="filters" proxyname="AppendPolyData"/>
      </SubProxy>
      <Hints>
        <WriterFactory extensions="stl" file_description="STL that stays manifold (VoxelCut)"/>
      </Hints>
    </PSWriterProxy>
    <PSWriterProxy name="GPUSurfacePLYWriter" class="vtkParallelSerialWriter"
                   label="GPU Surface PLY Writer" file_name_method="SetFileName"
                   base_proxygroup="internal_writers" base_proxyname="ParallelSerialWriter">
      <Documentation short_help="Writes a surface of VoxelCut as PLY.">
        Writes a surface in the precision of its points, with its normals and, if wanted, its colours.
      </Documentation>
      <InputProperty name="Input" command="SetInputConnection" panel_visibility="never">
        <DataTypeDomain name="input_type">
          <DataType value="vtkPolyData"/>
        </DataTypeDomain>
        <VoxelCutSurfaceDomain name="ours"/>
        <Documentation>A surface from one of VoxelCut's filters.</Documentation>
      </InputProperty>
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            panel_visibility="never">
        <Documentation>Ends in .ply.</Documentation>
      </StringVectorProperty>
      <SubProxy>
        <Proxy name="Writer" proxygroup="internal_writers" proxyname="VoxelCutPLYWriter"/>
        <ExposedProperties>
          <Property name="FileType"/>
          <PropertyGroup label="Colours">
            <Property name="EnableColoring"/>
            <Property name="EnableAlpha"/>
            <Property name="ColorArrayName"/>
            <Property name="LookupTable"/>
          </PropertyGroup>
        </ExposedProperties>
        <LinkProperties>
          <Property name="DummyInput" with_property="Input"/>
        </LinkProperties>
      </SubProxy>
      <SubProxy>
        <Proxy name="PostGatherHelper" proxygroup="filters" proxyname="AppendPolyData"/>
      </SubProxy>
      <Hints>
        <WriterFactory extensions="ply" file_description="PLY in full precision (VoxelCut)"/>
        <InitializationHelper class="vtkSMPLYWriterProxyInitializationHelper"/>
      </Hints>
    </PSWriterProxy>
    <PSWriterProxy name="GPUSurfaceObjectsWriter" class="vtkParallelSerialWriter"
                   label="GPU Surface Objects Writer" file_name_method="SetFileName"
                   base_proxygroup="internal_writers" base_proxyname="ParallelSerialWriter">
      <Documentation short_help="Writes a surface for a printer, a viewer or a mesher.">
        Writes 3MF, GLB, TetGen's .smesh or Gmsh's .msh, with a named object or a material for each label.
      </Documentation>
      <InputProperty name="Input" command="SetInputConnection" panel_visibility="never">
        <DataTypeDomain name="input_type" composite_data_supported="0">
          <DataType value="vtkPolyData"/>
        </DataTypeDomain>
        <Documentation>A surface of triangles.</Documentation>
      </InputProperty>
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            panel_visibility="never">
        <Documentation>Its ending chooses the format.</Documentation>
      </StringVectorProperty>
      <SubProxy>
        <Proxy name="Writer" proxygroup="internal_writers" proxyname="VoxelCutMeshWriter"/>
      </SubProxy>
      <SubProxy>
        <Proxy name="PostGatherHelper" proxygroup="filters" proxyname="AppendPolyData"/>
      </SubProxy>
      <Hints>
        <WriterFactory extensions="3mf glb smesh msh" file_description="3MF, GLB, TetGen or Gmsh (VoxelCut)"/>
      </Hints>
    </PSWriterProxy>
    <PSWriterProxy name="GPUSurfaceOBJWriter" class="vtkParallelSerialWriter"
                   label="GPU Surface OBJ Writer" file_name_method="SetFileName"
                   base_proxygroup="internal_writers" base_proxyname="ParallelSerialWriter">
      <Documentation short_help="Writes a surface of VoxelCut as OBJ.">
        Writes a named object for each label, and their colours in a .mtl file beside it.
      </Documentation>
      <InputProperty name="Input" command="SetInputConnection" panel_visibility="never">
        <DataTypeDomain name="input_type" composite_data_supported="0">
          <DataType value="vtkPolyData"/>
        </DataTypeDomain>
        <VoxelCutSurfaceDomain name="ours"/>
        <Documentation>A surface from one of VoxelCut's filters.</Documentation>
      </InputProperty>
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            panel_visibility="never">
        <Documentation>Ends in .obj.</Documentation>
      </StringVectorProperty>
      <SubProxy>
        <Proxy name="Writer" proxygroup="internal_writers" proxyname="VoxelCutMeshWriter"/>
      </SubProxy>
      <SubProxy>
        <Proxy name="PostGatherHelper" proxygroup="filters" proxyname="AppendPolyData"/>
      </SubProxy>
      <Hints>
        <WriterFactory extensions="obj" file_description="OBJ with an object for each label (VoxelCut)"/>
      </Hints>
    </PSWriterProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
