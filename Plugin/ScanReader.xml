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
      @Spacing@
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
        <ReaderFactory extensions="nrrd nhdr nii nii.gz hdr mha mhd tif tiff TIF TIFF btf raw"
                       file_description="Scans (VoxelCut)"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
