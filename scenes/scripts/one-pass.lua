-- One pass: move, then let each collider push back once.
-- In a corner, the second push can undo the first.
-- repeated.lua mends that.

function step(mover, wanted)
  mover:move(wanted)

  -- Each push changes the other overlaps, so ask again,
  -- and go on with a collider that has not had its turn.
  local done = {}
  repeat
    local pushed = false
    for _, hit in ipairs(mover:overlaps()) do
      if not done[hit.id] then
        done[hit.id] = true
        mover:push(hit.normal * hit.depth, hit)
        pushed = true
        break
      end
    end
  until not pushed
end
