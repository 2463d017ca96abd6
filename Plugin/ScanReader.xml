<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="ScanReader" class="vtkScanReader" label="Scan Reader">
      <Documentation short_help="Reads a scan with its orientation, and refuses an incomplete one.">
        Reads TIFF slices or stacks, NIfTI, NRRD, MetaImage, VTI and raw files. The volume keeps its
        orientation, and is placed in LPS and millimetres. To open a series, choose any one of its
        slices.
      </Documentation>
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            panel_visibility="never">
        <FileListDomain name="files"/>
        <Documentation>A file, a folder of TIFF slices, or any one of those slices.</Documentation>
      </StringVectorProperty>
      <DoubleVectorProperty name="Spacing" command="SetSpacing" number_of_elements="3"
                            default_values="0 0 0">
        <Documentation>The size of a voxel in millimetres. 0 leaves an axis to the file.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="RawDimensions" command="SetRawDimensions" number_of_elements="3"
                         default_values="0 0 0">
        <Documentation>For a file without a header: its samples along x, y and z.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="RawScalarType" command="SetRawScalarType" number_of_elements="1"
                         default_values="3">
        <EnumerationDomain name="enum">
          <Entry text="uint8" value="3"/>
          <Entry text="int8" value="15"/>
          <Entry text="uint16" value="5"/>
          <Entry text="int16" value="4"/>
          <Entry text="uint32" value="7"/>
          <Entry text="int32" value="6"/>
          <Entry text="uint64" value="17"/>
          <Entry text="int64" value="16"/>
          <Entry text="float32" value="10"/>
          <Entry text="float64" value="11"/>
        </EnumerationDomain>
        <Documentation>The type of a raw file's samples.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="RawBigEndian" command="SetRawBigEndian" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>A raw file's samples have their highest byte first.</Documentation>
      </IntVectorProperty>
      <!-- ParaView has no widget for an id. -->
      <DoubleVectorProperty name="RawHeaderSize" command="SetRawHeaderSize" number_of_elements="1"
                            default_values="0">
        <Documentation>The bytes to skip at the start of a raw file.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The times of a scan with a fourth axis.</Documentation>
      </DoubleVectorProperty>
      <StringVectorProperty name="Notes" command="GetNotes" information_only="1"
                            number_of_elements="1" default_values="" panel_visibility="never">
        <SimpleStringInformationHelper/>
        <Documentation>What the reader assumed or left out.</Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="NumberOfThreads" command="SetNumberOfThreads" number_of_elements="1"
                         default_values="0" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>The most CPU threads to use. 0 means every core.</Documentation>
      </IntVectorProperty>
      <PropertyGroup label="Raw File">
        <Property name="RawDimensions"/>
        <Property name="RawScalarType"/>
        <Property name="RawBigEndian"/>
        <Property name="RawHeaderSize"/>
      </PropertyGroup>
      <Hints>
        <ReaderFactory extensions="nrrd nhdr nii nii.gz hdr mha mhd tif tiff TIF TIFF btf raw"
                       file_description="Scans (VoxelCut)"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
