-- Collide and slide: go only as far as the first thing in
-- the way, and turn the rest of the move along it.
-- It passes through nothing, at any speed.
-- It does not climb steps, or keep to the ground downhill.

local function without(v, normal)
  return v - normal * dot(v, normal)
end

local function slide(mover, move, falling)
  local settings = mover:settings()
  local asked = move
  local last -- the normal of the surface met before
  for _ = 1, settings.max_iterations do
    local hit = mover:cast(move)
    if not hit then return mover:move(move) end
    mover:move(move * hit.time)

    if falling and hit.walkable then return end
    local normal = hit.normal
    if not hit.walkable then
      if settings.response == "stop" then return end
      -- To a walker, a steep slope is an upright wall.
      local level = vec(normal.x, 0, normal.z)
      if not falling and length(level) > 0.001 then
        normal = level / length(level)
      end
    end

    local rest = move * (1 - hit.time)
    move = without(rest, normal)
    -- Sliding back into the surface before means a
    -- corner. The only way on is along the crease.
    if last and dot(move, last) < -1e-9 then
      local crease = cross(last, normal)
      local size = dot(crease, crease)
      if size < 1e-12 then return end
      move = crease * (dot(rest, crease) / size)
    end
    -- Turning back would jitter in a wide corner.
    if dot(move, asked) <= 0 then return end
    last = normal
  end
  mover:give_up()
end

function step(mover, wanted)
  -- A cast cannot leave what the mover is already in.
  for _ = 1, mover:settings().max_iterations do
    local hit = mover:overlaps()[1]
    if not hit then break end
    mover:push(hit.normal * hit.depth, hit)
  end

  mover:pass("xz")
  slide(mover, vec(wanted.x, 0, wanted.z), false)
  mover:pass("y")
  slide(mover, vec(0, wanted.y, 0), true)
end
