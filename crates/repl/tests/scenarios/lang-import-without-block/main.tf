import {
  to = module.m.terraform_data.a
  id = "i"
}
