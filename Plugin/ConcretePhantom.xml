<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="ConcretePhantom" class="vtkConcretePhantom" label="Concrete Phantom">
      <Documentation short_help="A synthetic CT scan of a concrete core.">
        A noisy 16-bit cylinder of paste (36000) and aggregate (46000) in air (14000), with pores
        spread through 2% of it. An isovalue of 25000 separates solid from air.
      </Documentation>
      <IntVectorProperty name="Dimensions" command="SetDimensions" number_of_elements="3"
                         default_values="256 256 146">
        <IntRangeDomain name="range" min="1 1 1"/>
        <Documentation>Samples along each axis. A larger phantom has more stones and pores.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="Seed" command="SetSeed" number_of_elements="1" default_values="0">
        <Documentation>Chooses the stones, the pores and the noise.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="Noise" command="SetNoise" number_of_elements="1"
                            default_values="1500">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>The standard deviation of the noise.</Documentation>
      </DoubleVectorProperty>
      @NumberOfThreads@
      <Hints>
        <ShowInMenu category="VoxelCut" icon=":/VoxelCut/ConcretePhantom.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
