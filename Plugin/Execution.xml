<Properties>
  <IntVectorProperty name="Backend" command="SetBackend" number_of_elements="1"
                     default_values="0" panel_visibility="advanced">
    <EnumerationDomain name="enum">
      <Entry text="Automatic" value="0"/>
      <Entry text="CUDA" value="1"/>
      <Entry text="CPU" value="2"/>
    </EnumerationDomain>
    <Documentation>
      Where the filter runs. Automatic takes a GPU where that is quicker, and otherwise the CPU. CUDA
      fails with the reason if no GPU can be used. The result is the same on both.
    </Documentation>
  </IntVectorProperty>
  <IntVectorProperty name="Devices" command="AddDevice" clean_command="RemoveAllDevices"
                     repeat_command="1" number_of_elements_per_command="1"
                     number_of_elements="0" panel_visibility="advanced">
    <Documentation>
      The numbers of the GPUs to spread slabs over; an empty list means GPU 0. Under MPI, the ranks
      on a machine take one each in turn, and an empty list means all.
    </Documentation>
  </IntVectorProperty>
  <IntVectorProperty name="MemoryLimit" command="SetMemoryLimit" number_of_elements="1"
                     default_values="0" panel_visibility="advanced">
    <IntRangeDomain name="range" min="0"/>
    <Documentation>
      The most memory to work in, beside input and output, in MiB: on each GPU, or in main memory on
      the CPU. A larger volume goes through in slabs, or is refused. 0 sets no limit.
    </Documentation>
  </IntVectorProperty>
  <IntVectorProperty name="NumberOfThreads" command="SetNumberOfThreads" number_of_elements="1"
                     default_values="0" panel_visibility="advanced">
    <IntRangeDomain name="range" min="0"/>
    <Documentation>The most CPU threads to use. 0 means every core.</Documentation>
  </IntVectorProperty>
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
