# The conda route. From this folder:
#   conda env create -f environment.yml && conda activate losses-and-margins && margins
# tests/test_environment.py keeps the list in step with pyproject.toml.
name: losses-and-margins
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  # To take the course
  - anywidget>=0.9,<1
  - chardet>=7.4.3,<8
  - click>=8.2,<9
  - ipykernel>=6.29,<7
  - ipywidgets>=8.1,<9
  - jupyterlab>=4.4,<5
  - markdown-it-py>=3,<5
  - matplotlib-base>=3.10.7,<4
  - numpy>=2.0,<3
  - openpyxl>=3.1.5,<4
  - pandas>=2.2.2,<4
  - pillow>=10,<14
  - pooch>=1.8,<2
  - psutil>=6,<9
  - requests>=2.33,<3
  - scikit-learn>=1.5,<2
  - scipy>=1.13,<2
  - threadpoolctl>=3.5,<4
  - tqdm>=4.66,<5
  - voila>=0.5.8,<0.6
  # To test it
  - babel>=2.16,<3
  - beautifulsoup4>=4.12,<5
  - clarabel>=0.10,<1
  - nbval>=0.11,<0.12
  - pytest>=8,<10
  - pytest-xdist>=3.6,<4
  - pyyaml>=6,<7
  # To build its website
  - furo>=2025.9.25
  - hatchling>=1.27,<2
  - myst-parser>=5,<6
  - sphinx>=8.2,<10
  # The course itself. pip finds its dependencies installed above, and so adds no others.
  - pip
  - pip:
      - --editable .
