<ServerManagerConfiguration>
  <ProxyGroup name="views">
    <VoxelCutSliceViewProxy name="VoxelCutSliceView" class="vtkVoxelCutSliceView" label="VoxelCut Slice View"
                            processes="client|dataserver|renderserver"
                            base_proxygroup="internal_views" base_proxyname="ViewBase">
      <Documentation>One slice of the scan of GPU Segmentation or GPU GrabCut, with the objects over it.</Documentation>
      <ProxyProperty name="Filter" si_class="vtkSIProperty">
        <Documentation>The filter whose scan and objects are shown. Without one, the view looks for one.</Documentation>
      </ProxyProperty>
      <IntVectorProperty name="Plane" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry text="Axial" value="0"/>
          <Entry text="Coronal" value="1"/>
          <Entry text="Sagittal" value="2"/>
        </EnumerationDomain>
        <Documentation>For a scan that is not of a patient, these are XY, XZ and YZ.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="Cursor" number_of_elements="3" default_values="-1 -1 -1" panel_visibility="advanced">
        <Documentation>The voxel that the slice goes through, counted from 0. The middle is -1.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="Window" number_of_elements="1" default_values="0" panel_visibility="advanced">
        <Documentation>The greys from black to white. With 0, the window and the level suit the scan.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Level" number_of_elements="1" default_values="0" panel_visibility="advanced">
        <Documentation>The grey in the middle of the window.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Zoom" number_of_elements="1" default_values="1" panel_visibility="advanced">
        <Documentation>At 1, the slice fits the view.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Pan" number_of_elements="2" default_values="0 0" panel_visibility="advanced">
        <Documentation>How far the slice is moved to the right and downwards, in world units.</Documentation>
      </DoubleVectorProperty>
    </VoxelCutSliceViewProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
