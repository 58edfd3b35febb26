from .source import Source as Source
from .source import Upload as Upload
from .table import Classes as Classes
from .table import Table as Table
from .table import read_table as read_table
