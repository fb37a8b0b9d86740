# ParaView for meltRender. ./Alltest -full makes this in .env-paraview/
channels:
  - conda-forge
dependencies:
  - paraview=5.11
  - pillow
