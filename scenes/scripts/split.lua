-- The XZ/Y split: settle the level move, then the fall.
-- The mover is never sunk in the floor as it goes across,
-- so seams do not catch it. Ground pushes straight up,
-- so it does not creep down slopes.

-- Ground, or a ceiling that is no steeper.
local function is_flat(mover, hit)
  local limit = math.rad(mover:settings().max_slope)
  return hit.walkable or -hit.normal.y >= math.cos(limit)
end

-- The push along `way` that takes away a whole overlap.
local function along(way, hit)
  return way * (hit.depth / dot(way, hit.normal))
end

local function push_across(mover, hit)
  if is_flat(mover, hit) then return nil end
  return along(vec(hit.normal.x, 0, hit.normal.z), hit)
end

local function push_upright(mover, hit)
  if is_flat(mover, hit) then
    return along(vec(0, 1, 0), hit)
  elseif math.abs(hit.normal.y) > 0.001 then
    return hit.normal * hit.depth -- too steep: slide
  end
end

-- The largest push that `rule` gives, and its hit.
local function largest(mover, rule)
  local best, from
  for _, hit in ipairs(mover:overlaps("triangles")) do
    local push = rule(mover, hit)
    if push and length(push) > length(best or vec()) then
      best, from = push, hit
    end
  end
  return best, from
end

local function settle(mover, rule)
  for _ = 1, mover:settings().max_iterations do
    local push, hit = largest(mover, rule)
    if not push then return end
    mover:push(push, hit)
  end
  if largest(mover, rule) then mover:give_up() end
end

function step(mover, wanted)
  mover:pass("xz")
  mover:move(vec(wanted.x, 0, wanted.z))
  settle(mover, push_across)

  mover:pass("y")
  mover:move(vec(0, wanted.y, 0))
  settle(mover, push_upright)
end
