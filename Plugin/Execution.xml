<Properties>
  @Backend@
  <IntVectorProperty name="Devices" command="AddDevice" clean_command="RemoveAllDevices"
                     repeat_command="1" number_of_elements_per_command="1"
                     number_of_elements="0" panel_visibility="advanced">
    <Documentation>@Devices_help@</Documentation>
  </IntVectorProperty>
  @MemoryLimit@
  @NumberOfThreads@
  <StringVectorProperty name="LastBackend" command="GetLastBackend" information_only="1"
                        number_of_elements="1" default_values="" panel_visibility="never">
    <SimpleStringInformationHelper/>
    <Documentation>The back end of the last update: CUDA or CPU.</Documentation>
  </StringVectorProperty>
  <StringVectorProperty name="ExecutionSummary" command="GetExecutionSummary"
                        information_only="1" number_of_elements="1" default_values=""
                        panel_visibility="default" panel_widget="VoxelCutStatus">
    <SimpleStringInformationHelper/>
    <Documentation>The back end of the last update, and its stages' times.</Documentation>
  </StringVectorProperty>
  <StringVectorProperty name="FallbackReason" command="GetFallbackReason" information_only="1"
                        number_of_elements="1" default_values="" panel_visibility="never">
    <SimpleStringInformationHelper/>
    <Documentation>Why Automatic did not use a GPU, if it wanted one.</Documentation>
  </StringVectorProperty>
  <StringVectorProperty name="LastError" command="GetLastError" information_only="1"
                        number_of_elements="1" default_values="" panel_visibility="never">
    <SimpleStringInformationHelper/>
    <Documentation>The last update's error, if it had one.</Documentation>
  </StringVectorProperty>
  <PropertyGroup label="Execution" panel_visibility="advanced">
    <Property name="Backend"/>
    <Property name="Devices"/>
    <Property name="MemoryLimit"/>
    <Property name="NumberOfThreads"/>
  </PropertyGroup>
  <PropertyGroup label="Last Update">
    <Property name="ExecutionSummary"/>
  </PropertyGroup>
</Properties>
