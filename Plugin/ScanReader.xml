<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="ScanReader" class="vtkScanReader" label="Scan Reader">
      <Documentation short_help="Reads a scan with its orientation, and refuses an incomplete one.">
        Reads DICOM, TIFF slices or stacks, NIfTI, NRRD, MetaImage, VTI and raw files. The volume
        keeps its orientation, and is placed in LPS and millimetres. To open a series, choose any one of its
        slices.
      </Documentation>
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            panel_visibility="never">
        <FileListDomain name="files"/>
        <Documentation>A file, a folder of slices, or any one of those slices.</Documentation>
      </StringVectorProperty>
      <StringVectorProperty name="AvailableSeries" command="GetAvailableSeries" information_only="1"
                            panel_visibility="never">
        <StringArrayHelper/>
        <Documentation>A line for each DICOM series, if there are several.</Documentation>
      </StringVectorProperty>
      <StringVectorProperty name="Series" command="SetSeries" number_of_elements="1"
                            default_values="" animateable="0" panel_widget="VoxelCutSeries">
        <StringListDomain name="series">
          <RequiredProperties>
            <Property name="AvailableSeries" function="ArrayList"/>
          </RequiredProperties>
        </StringListDomain>
        <Documentation>@Series_help@</Documentation>
      </StringVectorProperty>
      @Spacing@
      @AsSlices@
      @RawDimensions@
      @RawScalarType@
      @RawBigEndian@
      @RawHeaderSize@
      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The times of a scan with a fourth axis.</Documentation>
      </DoubleVectorProperty>
      <StringVectorProperty name="Notes" command="GetNotes" information_only="1"
                            number_of_elements="1" default_values="" panel_visibility="never">
        <SimpleStringInformationHelper/>
        <Documentation>What the reader assumed or left out.</Documentation>
      </StringVectorProperty>
      @NumberOfThreads@
      <PropertyGroup label="Raw File">
        <Property name="RawDimensions"/>
        <Property name="RawScalarType"/>
        <Property name="RawBigEndian"/>
        <Property name="RawHeaderSize"/>
      </PropertyGroup>
      <Hints>
        <ReaderFactory extensions="raw" file_description="Raw scans (VoxelCut)"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
