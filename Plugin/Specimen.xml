<Properties>
  <InputProperty name="Input" command="SetInputConnection">
    <ProxyGroupDomain name="groups">
      <Group name="sources"/>
      <Group name="filters"/>
    </ProxyGroupDomain>
    <DataTypeDomain name="input_type">
      <DataType value="vtkImageData"/>
    </DataTypeDomain>
    <InputArrayDomain name="input_array" attribute_type="any"/>
    <Documentation>An image with a scan or a mask on its points or cells.</Documentation>
  </InputProperty>
  <StringVectorProperty name="Scalars" command="SetInputArrayToProcess"
                        number_of_elements="5" element_types="0 0 0 0 2" animateable="0">
    <VoxelCutLabelArrayDomain name="array_list" attribute_type="Scalars" input_domain_name="input_array">
      <RequiredProperties>
        <Property name="Input" function="Input"/>
      </RequiredProperties>
    </VoxelCutLabelArrayDomain>
    <Documentation>The array to measure. GrabCut's mask is preferred.</Documentation>
  </StringVectorProperty>
  <DoubleVectorProperty name="Threshold" command="SetThreshold" clean_command="UnsetThreshold"
                        number_of_elements="0" repeat_command="1" number_of_elements_per_command="1">
    <Documentation>@Threshold_help@</Documentation>
  </DoubleVectorProperty>
  @Invert@
  @Specimen@
  @EnvelopeRadius@
  @SpecimenBox@
  @Cylinder@
  @CylinderAxis@
  <StringVectorProperty name="SpecimenMask" command="SetSpecimenMask" number_of_elements="1"
                        default_values="" animateable="0" panel_visibility="advanced">
    <Documentation>The name of another array of the input, which is not 0 within the specimen.</Documentation>
  </StringVectorProperty>
  @ArrayComponent@
  <StringVectorProperty name="Summary" command="GetSummary" information_only="1"
                        number_of_elements="1" default_values="" panel_visibility="never">
    <SimpleStringInformationHelper/>
    <Documentation>The figures of the last update, a line for each.</Documentation>
  </StringVectorProperty>
  <PropertyGroup label="Threshold (Empty for Automatic)">
    <Property name="Threshold"/>
  </PropertyGroup>
</Properties>
