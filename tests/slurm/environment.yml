# A real Slurm for ./Alltest -full, which makes it in .env-slurm/
channels:
  - conda-forge
dependencies:
  - slurm=22.05
