from .defect_data import defects as defects
from .import_graphs import system_of_package as system_of_package
from .measuring import FEATURES as FEATURES
from .systems import System as System
from .systems import system as system
from .systems import system_files as system_files
