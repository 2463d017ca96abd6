<ServerManagerConfiguration>
  <ProxyGroup name="writers">
    <WriterProxy name="ScanWriter" class="vtkScanWriter" label="Scan Writer" supports_parallel="1">
      <Documentation short_help="Writes a mask or a volume with its geometry.">
        Writes one array as NIfTI, NRRD, MetaImage or TIFF, as the file's ending says, with its
        spacing, origin and direction.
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
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            panel_visibility="never">
        <Documentation>Ends in .nii, .nii.gz, .nrrd, .mha, .mhd, .tif or .tiff.</Documentation>
      </StringVectorProperty>
      <StringVectorProperty name="Scalars" command="SetInputArrayToProcess"
                            number_of_elements="5" element_types="0 0 0 0 2" animateable="0">
        <ArrayListDomain name="array_list" attribute_type="Scalars" input_domain_name="input_array">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>The array to write. The default is Mask, if there is one.</Documentation>
      </StringVectorProperty>
      <StringVectorProperty name="SourceFiles" command="AddSourceFile" repeat_command="1"
                            clean_command="RemoveAllSourceFiles" number_of_elements_per_command="1"
                            number_of_elements="0" is_internal="1" panel_visibility="never">
        <Documentation>The files that the input was read from, which are not replaced.</Documentation>
      </StringVectorProperty>
      @NumberOfThreads@
      <Hints>
        <WriterFactory extensions="nii nrrd tif tiff" file_description="Mask or scan (VoxelCut)"/>
        <InitializationHelper class="vtkSMVoxelCutWriterDefaults"/>
      </Hints>
    </WriterProxy>
    <!-- ParaView sees only the last ending of .nii.gz, and gives a bare name its type's first. -->
    <WriterProxy name="CompressedScanWriter" class="vtkScanWriter" label="Compressed Scan Writer"
                 base_proxygroup="writers" base_proxyname="ScanWriter" supports_parallel="1">
      <Documentation short_help="Writes a mask or a volume as .nii.gz.">
        The Scan Writer, for a name that ends in .nii.gz.
      </Documentation>
      <Hints>
        <WriterFactory extensions="gz" file_description="Mask or scan as .nii.gz (VoxelCut)"/>
        <InitializationHelper class="vtkSMVoxelCutWriterDefaults"/>
      </Hints>
    </WriterProxy>
    <WriterProxy name="SlicerSegmentationWriter" class="vtkScanWriter" label="Slicer Segmentation Writer"
                 base_proxygroup="writers" base_proxyname="ScanWriter" supports_parallel="1">
      <Documentation short_help="Writes a label map with its names and colours.">
        The Scan Writer, for a name that ends in .seg.nrrd.
      </Documentation>
      <Hints>
        <WriterFactory extensions="seg.nrrd" file_description="Label map with names (VoxelCut)"/>
        <InitializationHelper class="vtkSMVoxelCutWriterDefaults"/>
      </Hints>
    </WriterProxy>
    <!-- Save Data takes the first writer that fits, by name. This sorts before ParaView's own. -->
    <WriterProxy name="MaskMetaImageWriter" class="vtkScanWriter" label="Mask MetaImage Writer"
                 base_proxygroup="writers" base_proxyname="ScanWriter" supports_parallel="1">
      <Documentation short_help="Writes a mask or a volume as MetaImage.">
        The Scan Writer, for a name that ends in .mha or .mhd.
      </Documentation>
      <Hints>
        <WriterFactory extensions="mha mhd" file_description="Mask or scan as MetaImage (VoxelCut)"/>
        <InitializationHelper class="vtkSMVoxelCutWriterDefaults"/>
      </Hints>
    </WriterProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
