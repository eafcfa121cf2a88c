# What the notebooks need: micromamba create -n phenowalk -f environment.yml
channels:
  - conda-forge
dependencies:
  - go 1.26.*
  - c-compiler
  - mold # links cells sooner; on macOS, leave it out
  - jupyterlab 4.*
