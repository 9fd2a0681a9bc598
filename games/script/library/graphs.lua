-- Boards of points joined by lines, laid out by a picture in which each word is a point.
local faults = require("faults")
local frozen = require("frozen")

local raise, shown = faults.raise, faults.shown

local most_symmetries = 64

local function read_picture(picture, shape)
  faults.require_text(picture, "the picture of a graph")
  if #picture > 10000 then raise("the picture of a graph is too large") end
  if string.find(picture, "[^\n -~]") then raise("the picture of a graph takes plain ASCII, and no tabs") end
  local lines, indent, width = {}, math.huge, 0
  for line in string.gmatch(picture, "[^\n]+") do
    if line:find("%S") then
      lines[#lines + 1], indent, width = line, math.min(indent, line:find("%S")), math.max(width, #line)
    end
  end
  for y, line in ipairs(lines) do
    line = line:sub(indent)
    local cells = {}
    for x, name in line:gmatch("()(%w+)") do
      cells[#cells + 1] = #shape.places + 1
      table.insert(shape.places, {name = name, x = x - 1, y = y - 1})
    end
    if #cells > 0 then table.insert(shape.rows, cells) end
    -- The picture itself stands beside the position, to give the points' names.
    local bare = line:gsub("(%w+)(.?)", function(name, after)
      return (after == "-" and after or " "):rep(#name) .. after
    end)
    table.insert(shape.labels, {x = 0, y = y - 1, text = bare})
    table.insert(shape.labels, {x = width - indent + 5, y = y - 1, text = line})
  end
end

--- The rays from each point. A line that ends where it starts is a ring.
local function read_lines(lines, places)
  if not frozen.is_list(lines) then raise("a graph needs a list of lines, such as {'a b c', 'b d'}") end
  local named, rays = {}, {}
  for cell, place in ipairs(places) do named[place.name], rays[cell] = cell, {} end
  for index = 1, #lines do
    faults.require_text(lines[index], "a line of a graph")
    local path = {}
    for name in string.gmatch(lines[index], "[^%s,-]+") do
      path[#path + 1] = named[name] or faults.unknown("point", name, named)
    end
    local is_ring = #path > 2 and path[1] == path[#path]
    if is_ring then path[#path] = nil end
    for place, cell in ipairs(path) do
      for way = -1, 1, 2 do
        local ray = {}
        for distance = 1, #path - 1 do
          local further = place + way * distance
          ray[#ray + 1] = path[is_ring and (further - 1) % #path + 1 or further]
        end
        if #ray > 0 then table.insert(rays[cell], ray) end
      end
    end
  end
  return rays
end

--- Every renumbering of the points that keeps the rays, by backtracking over the neighbours.
local function automorphisms(rays)
  local joined, is_ray, order, reached = {}, {}, {}, {}
  for cell, from_here in ipairs(rays) do
    joined[cell] = {}
    for _, ray in ipairs(from_here) do
      joined[cell][ray[1]], is_ray[cell .. " " .. table.concat(ray, " ")] = true, true
    end
  end
  local function reach(cell)
    if reached[cell] then return end
    order[#order + 1], reached[cell] = cell, true
    for _, ray in ipairs(rays[cell]) do reach(ray[1]) end
  end
  for cell in ipairs(rays) do reach(cell) end

  local all, images, taken = {}, {}, {}
  local function keeps_rays()
    for text in pairs(is_ray) do
      if not is_ray[string.gsub(text, "%d+", function(cell) return images[tonumber(cell)] end)] then return false end
    end
    return true
  end
  local function extend(depth)
    local cell = order[depth]
    if not cell then
      if keeps_rays() then all[#all + 1] = {unpack(images, 1, #rays)} end
      if #all > most_symmetries then raise("this graph has more than %d symmetries", most_symmetries) end
      return
    end
    for image in ipairs(rays) do
      local fits = not taken[image] and #rays[image] == #rays[cell]
      for earlier = 1, fits and depth - 1 or 0 do
        fits = fits and joined[cell][order[earlier]] == joined[image][images[order[earlier]]]
      end
      if fits then
        images[cell], taken[image] = image, true
        extend(depth + 1)
        taken[image] = nil
      end
    end
  end
  extend(1)
  return all
end

return function(picture, lines)
  local shape = {kind = "graph", places = {}, rows = {}, labels = {}, members = {}}
  read_picture(picture, shape)
  local rays = read_lines(lines, shape.places)
  function shape.rays(cell, directions)
    if directions ~= "all" then raise("a graph has no directions such as %s", shown(directions)) end
    return rays[cell]
  end
  function shape.symmetries(name)
    if name ~= "all" then faults.unknown("symmetry of a graph", name, {all = true}) end
    return automorphisms(rays)
  end
  return shape
end
