<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <!-- OpenDataFile takes the first reader that fits, by name. This sorts before ParaView's own. -->
    <SourceProxy name="AllScansReader" class="vtkScanReader" label="Scan Files Reader"
                 base_proxygroup="sources" base_proxyname="ScanReader">
      <Documentation short_help="The Scan Reader, for one file or for several.">
        File > Open takes this reader for every scan that VoxelCut reads. Files that are opened
        together are the slices of one scan, or else its time steps.
      </Documentation>
      <StringVectorProperty name="FileName" command="AddFileName" clean_command="RemoveAllFileNames"
                            repeat_command="1" number_of_elements="0" panel_visibility="never"
                            animateable="0" override="1">
        <FileListDomain name="files"/>
        <Documentation>A file, a folder of slices, or a file for each time step.</Documentation>
      </StringVectorProperty>
      <Hints>
        <!-- A DICOM file may have any name. The pattern "?" has ParaView ask the reader about every
             file, and unlike "*" it does not make the file dialog show them all. -->
        <ReaderFactory extensions="dcm DCM ima IMA nrrd nhdr nii nii.gz hdr mha mhd tif tiff TIF TIFF btf"
                       filename_patterns="DICOMDIR ?" file_description="Scans (VoxelCut)"/>
        <ReaderFactory filename_patterns="?" is_directory="1"
                       file_description="Folders of slices (VoxelCut)"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
