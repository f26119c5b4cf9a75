undo:
  enabled: true
  days: 14 # for which a turn can be undone
  max_bytes: 536870912 # of saved versions, and as much again of snapshots
  file_bytes: 20971520 # a larger file is not covered
  folder_files: 20000 # in a larger working folder, shell commands are not covered
  folder_bytes: 268435456
