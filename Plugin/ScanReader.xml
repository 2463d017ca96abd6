<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="ScanReader" class="vtkScanReader" label="Scan Reader">
      <Documentation short_help="Reads a volume with its orientation, and refuses a truncated one.">
        Reads a NRRD or VTI volume. A NRRD volume keeps its orientation, and is placed in LPS and
        millimetres where its header names a space and units.
      </Documentation>
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            panel_visibility="never">
        <FileListDomain name="files"/>
        <Documentation>The file to read.</Documentation>
      </StringVectorProperty>
      <Hints>
        <ReaderFactory extensions="nrrd nhdr" file_description="Scans (VoxelCut)"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
