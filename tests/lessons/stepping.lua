-- An answer to every task of scenes/homework: collide and slide, and try the same move from a step higher.

local function slide(mover, move, falling)
  local asked = move
  for _ = 1, 4 do
    local hit = mover:cast(move)
    if not hit then
      mover:move(move)
      return true
    end
    mover:move(move * hit.time)
    if falling and hit.walkable then return false end
    local rest = move * (1 - hit.time)
    move = rest - hit.normal * dot(rest, hit.normal)
    if dot(move, asked) <= 0 then return false end
  end
end

local function progress(mover, from, across)
  return dot(mover:position() - from, across)
end

function step(mover, wanted)
  local across = vec(wanted.x, 0, wanted.z)
  local start = mover:position()
  local met = mover:cast(across)
  slide(mover, across, false)
  if met and mover:grounded() then
    local low, gained = mover:position(), progress(mover, start, across)
    local lift = vec(0, mover:settings().step_height, 0)
    mover:move(start - low)
    slide(mover, lift, true)
    slide(mover, across, false)
    slide(mover, lift * -1, true)
    if progress(mover, start, across) <= gained + 1e-9 then mover:move(low - mover:position()) end
  end
  slide(mover, vec(0, wanted.y, 0), true)
end
