-- The memory that the library shares with its host, as batch.hpp declares it.
local ffi = require("ffi")

ffi.cdef[[
  typedef struct { int32_t end_of_moves, result, margin; } Answer;
  typedef struct {
    const int32_t* positions;
    Answer* answers;
    int32_t* successors;
    int32_t* labels;
    int32_t count, at, made, room, wants, steps_left, line;
  } Batch;
]]

return ffi.cast("Batch*", require("host").batch)
