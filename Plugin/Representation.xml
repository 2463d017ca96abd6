<ServerManagerConfiguration>
  <ProxyGroup name="internal_representations">
    <RepresentationProxy name="VoxelCutSurface" class="vtkVoxelCutSurfaceRepresentation"
                         base_proxygroup="representations" base_proxyname="SurfaceRepresentation"
                         processes="client|renderserver|dataserver"/>
  </ProxyGroup>
  <ProxyGroup name="representations">
    <!-- It takes the place of ParaView's own, and differs only for an image with a direction. -->
    <RepresentationProxy name="OutlineRepresentation" class="vtkVoxelCutOutlineRepresentation"
                         base_proxygroup="representations" base_proxyname="SurfaceRepresentation"
                         processes="client|renderserver|dataserver"/>
    <PVRepresentationProxy name="GPUSurfaceRepresentation" class="vtkVoxelCutCompositeRepresentation"
                           base_proxygroup="representations" base_proxyname="GeometryRepresentation"
                           processes="client|renderserver|dataserver">
      <Documentation>
        Shows a surface as ParaView does, but draws it from where VoxelCut has made it.
      </Documentation>
      <RepresentationType subproxy="VoxelCutSurface" subtype="Points" text="Points"/>
      <RepresentationType subproxy="VoxelCutSurface" subtype="Wireframe" text="Wireframe"/>
      <RepresentationType subproxy="VoxelCutSurface" subtype="Surface" text="Surface"/>
      <RepresentationType subproxy="VoxelCutSurface" subtype="Surface With Edges"
                          text="Surface With Edges"/>
      <SubProxy>
        <Proxy name="VoxelCutSurface" proxygroup="internal_representations"
               proxyname="VoxelCutSurface"/>
        <ShareProperties subproxy="SurfaceRepresentation">
          <Exception name="Input"/>
          <Exception name="Visibility"/>
        </ShareProperties>
      </SubProxy>
      <StringVectorProperty name="DrawnFrom" command="GetDrawnFrom" information_only="1"
                            number_of_elements="1" default_values="" panel_visibility="never">
        <SimpleStringInformationHelper/>
        <Documentation>
          Where the last frame's triangles came from: GPU, Host for main memory, or ParaView.
        </Documentation>
      </StringVectorProperty>
      <Hints>
        <InitializationHelper class="vtkSMVoxelCutDisplayDefaults"/>
      </Hints>
    </PVRepresentationProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
