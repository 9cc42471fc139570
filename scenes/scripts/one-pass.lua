-- One pass: move, then let each collider push back once.
-- In a corner, the second push can undo the first.
-- repeated.lua mends that.

function step(mover, wanted)
  mover:move(wanted)

  -- Each push changes the other overlaps, so ask again,
  -- and go on with the next collider in the scene.
  local last = 0
  repeat
    local pushed = false
    for _, hit in ipairs(mover:overlaps()) do
      if hit.index > last then
        last = hit.index
        mover:push(hit.normal * hit.depth, hit)
        pushed = true
        break
      end
    end
  until not pushed
end
