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
        <Documentation>
          A sample is inside if it is at least the isovalue. The slider moves the first one, whose
          default divides the histogram in two.
        </Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="CloseSurface" command="SetCloseSurface" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Cap the surface where it meets the volume's border, half a voxel past the last samples.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ImproveTriangles" command="SetImproveTriangles" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Move points along the surface to rid it of slivers, so that a solver accepts it.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="KeepLargest" command="SetKeepLargest" number_of_elements="1"
                         default_values="0">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>Keep only so many of the largest parts. 0 keeps all.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="FillCavities" command="SetFillCavities" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Drop the surfaces of cavities, and of all that lies in them.
        </Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="MinimumVolume" command="SetMinimumVolume" number_of_elements="1"
                            default_values="0" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>Drop the parts of less than this volume, in world units.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="ComputeReport" command="SetComputeReport" number_of_elements="1"
                         default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Add each triangle's RadiiRatio, and as field data the surface's area, volume, quality, closed
          porosity and cavities.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ComputeNormals" command="SetComputeNormals" number_of_elements="1"
                         default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Add normals, which give smooth shading.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ComputeGradients" command="SetComputeGradients"
                         number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Add the volume's gradient at each point.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ComputeScalars" command="SetComputeScalars" number_of_elements="1"
                         default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Add each point's isovalue, to tell several surfaces apart.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="InterpolateAttributes" command="SetInterpolateAttributes"
                         number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Carry the volume's other arrays over to the surface.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ArrayComponent" command="SetArrayComponent" number_of_elements="1"
                         default_values="0" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>The component to contour, if the array has several.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="OutputPointsPrecision" command="SetOutputPointsPrecision"
                         number_of_elements="1" default_values="2" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry text="Single" value="0"/>
          <Entry text="Double" value="1"/>
          <Entry text="Automatic" value="2"/>
        </EnumerationDomain>
        <Documentation>
          Automatic is single, unless the volume lies so far from zero that points would merge.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="AccelerationStructure" command="SetAccelerationStructure"
                         number_of_elements="1" default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry text="Automatic" value="0"/>
          <Entry text="None" value="1"/>
          <Entry text="BrickList" value="2"/>
          <Entry text="KdTree" value="3"/>
          <Entry text="IntervalTree" value="4"/>
          <Entry text="Quadtree" value="5"/>
          <Entry text="Octree" value="6"/>
        </EnumerationDomain>
        <Documentation>
          How the parts of the volume that the surface passes through are found. It changes the time
          taken and never the result.
        </Documentation>
      </IntVectorProperty>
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
