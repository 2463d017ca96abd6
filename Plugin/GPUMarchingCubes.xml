<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GPUMarchingCubes" class="vtkGPUMarchingCubes" label="GPU Marching Cubes">
      <Documentation short_help="Isosurfaces of a volume, on a GPU or on every CPU core.">
        Extracts the surface where a volume has a given value. The volume is indexed once, so moving
        the isovalue costs only the new surface. Triangles face outwards and have no zero area, and
        Close Surface makes the mesh watertight.
      </Documentation>
      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkImageData"/>
        </DataTypeDomain>
        <InputArrayDomain name="input_array" attribute_type="any"/>
        <Documentation>An image with an array on its points or cells.</Documentation>
      </InputProperty>
      <StringVectorProperty name="ContourBy" label="Contour By" command="SetInputArrayToProcess"
                            number_of_elements="5" element_types="0 0 0 0 2" animateable="0">
        <ArrayListDomain name="array_list" attribute_type="Scalars" input_domain_name="input_array">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>The array to contour. Cell data is taken at the cells' centres.</Documentation>
      </StringVectorProperty>
      <DoubleVectorProperty name="Isosurfaces" command="SetValue" number_of_elements="0"
                            number_of_elements_per_command="1" repeat_command="1" use_index="1"
                            set_number_command="SetNumberOfContours" animateable="1"
                            panel_widget="VoxelCutIsovalue">
        <VoxelCutIsovalueDomain name="scalar_range">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
            <Property name="ContourBy" function="ArraySelection"/>
          </RequiredProperties>
        </VoxelCutIsovalueDomain>
        <Hints>
          <AllowRestoreDefaults/>
          <WidgetHeight number_of_rows="3"/>
        </Hints>
        <Documentation>@Isosurfaces_help@ The slider moves the first one, whose default divides the histogram in two, or takes in every label of a label map.</Documentation>
      </DoubleVectorProperty>
      @CloseSurface@
      @ImproveTriangles@
      @KeepLargest@
      @FillCavities@
      @MinimumVolume@
      @ComputeReport@
      @ComputeNormals@
      @ComputeGradients@
      @ComputeScalars@
      @InterpolateAttributes@
      @ArrayComponent@
      @OutputPointsPrecision@
      @AccelerationStructure@
      <PropertyGroup label="Isosurfaces">
        <Property name="Isosurfaces"/>
      </PropertyGroup>
      <PropertyGroup label="Surface">
        <Property name="CloseSurface"/>
        <Property name="ImproveTriangles"/>
        <Property name="KeepLargest"/>
        <Property name="FillCavities"/>
        <Property name="MinimumVolume"/>
      </PropertyGroup>
      @EXECUTION_PROPERTIES@
      <Hints>
        <ShowInMenu category="VoxelCut" icon=":/VoxelCut/GPUMarchingCubes.svg"/>
        <Representation view="RenderView" type="GPUSurfaceRepresentation"/>
        <Representation view="RenderViewWithEDL" type="GPUSurfaceRepresentation"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
